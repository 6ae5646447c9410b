//! Results, in the memory where the library wrote them.

use std::{fmt, ops::Deref};

use crate::{call, sys, Engine, Result};

/// Records back to back. It dereferences to `[u8]`.
pub struct Buffer(pub(crate) *mut sys::pointmill_buffer);

// SAFETY: a buffer never changes, and any thread may free it.
unsafe impl Send for Buffer {}
// SAFETY: as above.
unsafe impl Sync for Buffer {}

impl call::Outcome for Buffer {
    type Handle = sys::pointmill_buffer;

    unsafe fn own(raw: *mut Self::Handle, _: &Engine) -> Result<Self> {
        Ok(Self(raw))
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: the bytes live as long as the handle.
        unsafe {
            call::list(sys::pointmill_buffer_data(self.0), sys::pointmill_buffer_size(self.0))
        }
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl From<Buffer> for Vec<u8> {
    fn from(buffer: Buffer) -> Self {
        buffer.to_vec()
    }
}

impl<T: AsRef<[u8]> + ?Sized> PartialEq<T> for Buffer {
    fn eq(&self, other: &T) -> bool {
        **self == *other.as_ref()
    }
}

impl Eq for Buffer {}

impl fmt::Debug for Buffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: this is the handle's only owner.
        unsafe { sys::pointmill_buffer_free(self.0) }
    }
}
