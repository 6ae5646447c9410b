//! What every call into C shares: lending it options, and collecting its result or error.

use std::any::Any;
use std::cell::OnceCell;
use std::ffi::{c_char, c_void, CStr, CString};
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};
use std::path::Path;
use std::ptr;
use std::sync::atomic::Ordering;

use crate::{
    sys, Engine, Error, ErrorKind, FileOptions, Group, InvalidPoint, Options, Report, Result,
};

/// Where a failed call leaves its error.
pub type Failure = *mut *mut sys::pointmill_error;

/// What an operation returns, made from a handle of the library's.
pub(crate) trait Outcome: Sized {
    type Handle;

    /// # Safety
    /// `raw` comes from a successful call on `engine`, and nothing else frees it.
    unsafe fn own(raw: *mut Self::Handle, engine: &Engine) -> Result<Self>;
}

pub fn start(bytes: &[u8]) -> *const c_void {
    bytes.as_ptr().cast()
}

pub fn view(bytes: &[u8]) -> sys::pointmill_bytes {
    sys::pointmill_bytes { data: start(bytes), size: bytes.len() }
}

pub fn views(messages: &[impl AsRef<[u8]>]) -> Vec<sys::pointmill_bytes> {
    messages.iter().map(|message| view(message.as_ref())).collect()
}

/// # Safety
/// `string` is a C string.
pub unsafe fn text(string: *const c_char) -> String {
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(string) }.to_string_lossy().into_owned()
}

/// # Safety
/// As `slice::from_raw_parts`, except that an empty list may be null.
pub unsafe fn list<'a, T>(first: *const T, count: usize) -> &'a [T] {
    if count == 0 {
        return &[];
    }
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(first, count) }
}

/// Runs a C function, and turns its status and last argument into a result.
pub fn checked(function: impl FnOnce(Failure) -> u32) -> Result<()> {
    let mut error = ptr::null_mut();
    let status = function(&mut error);
    if status == sys::POINTMILL_OK {
        return Ok(());
    }
    // SAFETY: the failed call left an error, which owns its message and report until it is freed.
    let (message, report) = unsafe {
        let message = text(sys::pointmill_error_message(error));
        let report = sys::pointmill_error_report(error).as_ref().map(|raw| Report::copy_of(raw));
        sys::pointmill_error_free(error);
        (message, report)
    };
    Err(Error::new(status.try_into().unwrap_or(ErrorKind::Internal), message, report.transpose()?))
}

/// The callbacks of one call. A panic must not unwind through C, so it waits here.
struct Watcher<'a> {
    options: &'a Options<'a>,
    panic: OnceCell<Box<dyn Any + Send>>,
}

impl Watcher<'_> {
    fn run(&self, callback: impl FnOnce()) {
        if self.panic.get().is_none() {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(callback)) {
                self.panic.get_or_init(|| panic);
            }
        }
    }
}

unsafe extern "C" fn on_progress(watcher: *mut c_void, done: u64, total: u64) {
    // SAFETY: `watched` lent it, and callbacks run on its thread.
    let watcher = unsafe { &*watcher.cast::<Watcher>() };
    if let Some(callback) = watcher.options.on_progress {
        watcher.run(|| callback(done, total));
    }
}

unsafe extern "C" fn on_dropped(
    watcher: *mut c_void,
    point: *const sys::pointmill_invalid_point,
    _: *const c_char,
) {
    // SAFETY: as above, and the point lives through this call.
    let (watcher, point) = unsafe { (&*watcher.cast::<Watcher>(), &*point) };
    if let (Some(callback), Ok(point)) =
        (watcher.options.drop_invalid, InvalidPoint::copy_of(point))
    {
        watcher.run(|| callback(point));
    }
}

/// The options of a conversion. Only there may a callback take the bad points from the report.
pub fn for_conversion(options: &sys::pointmill_options) -> sys::pointmill_options {
    sys::pointmill_options {
        on_invalid: (options.drop_invalid != 0).then_some(on_dropped),
        ..*options
    }
}

unsafe extern "C" fn should_stop(watcher: *mut c_void) -> bool {
    // SAFETY: as above.
    let watcher = unsafe { &*watcher.cast::<Watcher>() };
    watcher.panic.get().is_some()
        || watcher.options.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed))
}

fn to_row(range: &Range<u64>) -> Result<sys::pointmill_msm_row> {
    match range.end.checked_sub(range.start) {
        Some(count) => Ok(sys::pointmill_msm_row { first_point: range.start, count }),
        None => Err(Error::usage(format!("the row {range:?} ends before it starts"))),
    }
}

/// Runs a C function that takes options and makes a handle.
pub fn with_options<T: Outcome>(
    engine: &Engine,
    options: &Options,
    function: impl FnOnce(&sys::pointmill_options, &mut *mut T::Handle, Failure) -> u32,
) -> Result<T> {
    watched(options, |raw| {
        let mut handle = ptr::null_mut();
        checked(|error| function(raw, &mut handle, error))?;
        // SAFETY: the call succeeded, and the handle has no other owner.
        unsafe { T::own(handle, engine) }
    })
}

/// Lends options, as C takes them, to `function`.
pub fn watched<T>(
    options: &Options,
    function: impl FnOnce(&sys::pointmill_options) -> Result<T>,
) -> Result<T> {
    // C would take 0 for the default.
    if options.soundness_bits == 0 || options.batch == 0 {
        return Err(Error::usage("soundness_bits and batch must be at least 1".into()));
    }
    let rows = options.rows.iter().map(to_row).collect::<Result<Vec<_>>>()?;
    let watcher = Watcher { options, panic: OnceCell::new() };
    let is_watched = options.on_progress.is_some() || options.cancel.is_some();
    let raw = sys::pointmill_options {
        rows: rows.as_ptr(),
        row_count: rows.len(),
        user_data: ptr::from_ref(&watcher).cast_mut().cast(),
        on_progress: is_watched.then_some(on_progress),
        should_stop: is_watched.then_some(should_stop),
        ..options.to_raw()
    };
    let result = function(&raw);
    match watcher.panic.into_inner() {
        Some(panic) => resume_unwind(panic),
        None => result,
    }
}

fn c_string(what: &str, bytes: &[u8]) -> Result<CString> {
    CString::new(bytes).map_err(|_| {
        Error::usage(format!("the {what} {:?} has a zero byte", String::from_utf8_lossy(bytes)))
    })
}

pub fn c_path(path: &Path) -> Result<CString> {
    c_string("path", path.as_os_str().as_bytes())
}

/// Lends a path and its options, as C takes them, to `function`.
pub fn with_file<T>(
    path: &Path,
    file: &FileOptions,
    function: impl FnOnce(*const c_char, &sys::pointmill_file_options) -> Result<T>,
) -> Result<T> {
    let path = c_path(path)?;
    let name =
        |what, text: Option<&str>| text.map(|text| c_string(what, text.as_bytes())).transpose();
    let (section, column) = (name("section", file.section)?, name("column", file.column)?);
    let format_name = name("format", file.format_name)?;
    let [circuit, setup, tau_g2] =
        [file.circuit, file.setup, file.tau_g2].map(|path| path.map(c_path).transpose());
    let (circuit, setup, tau_g2) = (circuit?, setup?, tau_g2?);
    let or_null = |text: &Option<CString>| text.as_deref().map_or(ptr::null(), CStr::as_ptr);
    let range = file.range.clone().unwrap_or_default();
    let raw = sys::pointmill_file_options {
        size: size_of::<sys::pointmill_file_options>(),
        group: file.group.map_or(ptr::null(), Group::c_name),
        section: or_null(&section),
        format: file.format as u32,
        encoding: file.encoding as u32,
        uncompressed: file.uncompressed.into(),
        has_range_end: file.range.is_some().into(),
        range_begin: range.start,
        range_end: range.end,
        format_name: or_null(&format_name),
        column: or_null(&column),
        allow_infinity: file.allow_infinity.into(),
        points_only: file.points_only.into(),
        beacon_limit: file.beacon_limit,
        circuit: or_null(&circuit),
        setup: or_null(&setup),
        tau_g2: or_null(&tau_g2),
    };
    function(path.as_ptr(), &raw)
}
