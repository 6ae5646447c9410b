//! Failures, with their causes.

use std::{fmt, io};

use crate::{ErrorKind, Report};

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure. It displays the place and the cause, and the engine stays usable.
pub struct Error {
    kind: ErrorKind,
    message: String,
    report: Option<Box<Report>>,
    source: Option<io::Error>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String, report: Option<Report>) -> Self {
        Self { kind, message, report: report.map(Box::new), source: None }
    }

    pub(crate) fn usage(message: String) -> Self {
        Self::new(ErrorKind::Usage, message, None)
    }

    #[cfg(feature = "arkworks")]
    pub(crate) fn reading(place: &str, error: io::Error) -> Self {
        let kind = match error.kind() {
            io::ErrorKind::OutOfMemory => ErrorKind::Memory,
            _ => ErrorKind::Input,
        };
        let message = format!("{place}: cannot read: {error}");
        Self { kind, message, report: None, source: Some(error) }
    }

    /// The same error, about the list of this name.
    #[cfg(feature = "arkworks")]
    pub(crate) fn within(mut self, name: &str) -> Self {
        self.message = format!("{name}: {}", self.message);
        for section in self.report.iter_mut().flat_map(|report| &mut report.sections) {
            section.name = name.into();
        }
        self
    }

    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The bad points, if the kind is [`ErrorKind::InvalidPoints`].
    pub fn report(&self) -> Option<&Report> {
        self.report.as_deref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Leaves out the report, which may list millions of points.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.kind, self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_ref().map(|error| error as _)
    }
}
