//! What validation found.

use crate::call::{list, text, Outcome};
use crate::{sys, Engine, Group, Method, Reason, Result};

/// One bad point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidPoint {
    /// From 0, within its section.
    pub index: u64,
    /// What is wrong with it.
    pub reason: Reason,
    /// A position in [`Report::sections`].
    pub section: usize,
    /// From 1, where the input has lines.
    pub line: Option<u64>,
}

/// One list of points in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Empty for a plain list.
    pub name: String,
    /// The group of its points.
    pub group: Group,
    /// Points, valid or not.
    pub count: u64,
    /// Bad points.
    pub invalid_count: u64,
    /// Points at infinity, allowed or not.
    pub infinity_count: u64,
}

/// The verdict on a batch of points.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "bad points are not an error: check `is_valid`"]
#[non_exhaustive]
pub struct Report {
    /// Points, valid or not.
    pub count: u64,
    /// Points at infinity, allowed or not.
    pub infinity_count: u64,
    /// Every bad point, in input order.
    pub invalid: Vec<InvalidPoint>,
    /// In input order.
    pub sections: Vec<Section>,
    /// What ran: `cuda`, `cpu-avx512ifma` or `scalar`.
    pub backend: String,
    /// The method that tested the most points.
    pub method: Method,
    /// log2 of the proven bound on the chance that `invalid` misses a point. Minus infinity if every
    /// test was exact.
    pub error_log2: f64,
}

impl Report {
    /// Whether no point is bad.
    pub fn is_valid(&self) -> bool {
        self.invalid.is_empty()
    }

    /// Copies the library's report.
    ///
    /// # Safety
    /// `raw` is as the library made it, in a call without `on_invalid`.
    pub(crate) unsafe fn copy_of(raw: &sys::pointmill_report) -> Result<Self> {
        let point = |point: &sys::pointmill_invalid_point| {
            Ok(InvalidPoint {
                index: point.index,
                reason: point.reason.try_into()?,
                section: point.section as usize,
                line: (point.line != 0).then_some(point.line),
            })
        };
        // SAFETY: the report's lists and strings live as long as it does.
        unsafe {
            let section = |section: &sys::pointmill_section| {
                Ok(Section {
                    name: text(section.name),
                    group: text(section.group).parse()?,
                    count: section.count,
                    invalid_count: section.invalid_count,
                    infinity_count: section.infinity_count,
                })
            };
            let invalid = list(raw.invalid, raw.listed_count);
            let sections = list(raw.sections, raw.section_count);
            Ok(Self {
                count: raw.count,
                infinity_count: raw.infinity_count,
                invalid: invalid.iter().map(point).collect::<Result<_>>()?,
                sections: sections.iter().map(section).collect::<Result<_>>()?,
                backend: text(raw.backend),
                method: raw.method.try_into()?,
                error_log2: raw.error_log2,
            })
        }
    }
}

impl Outcome for Report {
    type Handle = sys::pointmill_report;

    unsafe fn own(raw: *mut Self::Handle, _: &Engine) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            let report = Self::copy_of(&*raw);
            sys::pointmill_report_free(raw);
            report
        }
    }
}
