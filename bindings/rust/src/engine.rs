//! The engine: batch operations on bytes.

use std::ffi::{c_char, c_void};
use std::panic::catch_unwind;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, ptr};

use crate::call::{
    c_path, checked, for_conversion, list, start, text, views, watched, with_file, with_options,
    Failure, Outcome,
};
use crate::{
    sys, Bases, Buffer, EngineOptions, FileOptions, Group, NttOptions, Options, Report, Result,
};

/// Make one and keep it. Calls block, and may come from several threads at once. Clones share
/// threads, devices and the memory limit.
#[derive(Clone)]
pub struct Engine(Arc<Handle>);

struct Handle(*mut sys::pointmill_engine);

// SAFETY: the C API lets any threads use a handle at once.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: every call borrows the handle, so none is running.
        unsafe { sys::pointmill_engine_free(self.0) }
    }
}

unsafe extern "C" fn on_warning(callback: *mut c_void, message: *const c_char) {
    // SAFETY: `Engine::with_options` made this pointer from such a function.
    let (callback, message) =
        unsafe { (std::mem::transmute::<*mut c_void, fn(&str)>(callback), text(message)) };
    // No one caller owns a warning, so a panic has nowhere to go on unwinding.
    drop(catch_unwind(|| callback(&message)));
}

unsafe extern "C" fn append(all: *mut c_void, records: *const u8, size: usize, _: usize) -> bool {
    // SAFETY: `Engine::convert_file` lent its vector, and the records live through this call.
    unsafe { (*all.cast::<Vec<u8>>()).extend_from_slice(list(records, size)) };
    true
}

/// A C function from one buffer of records to a new handle.
type Operation<Made> = unsafe extern "C" fn(
    *mut sys::pointmill_engine,
    *const c_char,
    *const c_void,
    usize,
    *const sys::pointmill_options,
    *mut *mut Made,
    Failure,
) -> u32;

/// The same from a file.
type FileOperation<Made> = unsafe extern "C" fn(
    *mut sys::pointmill_engine,
    *const c_char,
    *const sys::pointmill_file_options,
    *const sys::pointmill_options,
    *mut *mut Made,
    Failure,
) -> u32;

impl Engine {
    /// With every core, and the GPUs for jobs that repay them.
    pub fn new() -> Result<Self> {
        Self::with_options(&EngineOptions::default())
    }

    /// Threads and devices start when a job first needs them.
    pub fn with_options(options: &EngineOptions) -> Result<Self> {
        let raw = sys::pointmill_engine_options {
            size: size_of::<sys::pointmill_engine_options>(),
            backend: options.backend as u32,
            threads: options.threads,
            devices: options.devices.as_ptr(),
            device_count: options.devices.len(),
            memory_limit: options.memory_limit,
            user_data: options.on_warning.map_or(ptr::null_mut(), |callback| callback as _),
            on_warning: options.on_warning.and(Some(on_warning)),
            on_trace: None,
        };
        let mut engine = ptr::null_mut();
        // SAFETY: the devices are copied during the call, and the callback is static.
        checked(|error| unsafe { sys::pointmill_engine_new(&raw, &mut engine, error) })?;
        Ok(Self(Arc::new(Handle(engine))))
    }

    /// The back end of the latest job: `cuda`, `cpu-avx512ifma`, `cpu-avx2` or `scalar`.
    pub fn backend(&self) -> String {
        // SAFETY: the handle is live, and the string is static.
        unsafe { text(sys::pointmill_engine_backend(self.raw())) }
    }

    /// The most CPU threads that a job uses.
    pub fn threads(&self) -> u32 {
        // SAFETY: the handle is live.
        unsafe { sys::pointmill_engine_threads(self.raw()) }
    }

    /// Checks canonical bytes, the curve equation and subgroup membership. Bad points are a result,
    /// not an error.
    pub fn validate(&self, group: Group, points: &[u8], options: &Options) -> Result<Report> {
        self.on_records(sys::pointmill_validate, group, points, options)
    }

    /// The same for a file, which is recognised by content and read as a stream. The path `-` is
    /// standard input. The structure of a setup, key or deposit file is checked too.
    pub fn validate_file(
        &self,
        path: impl AsRef<Path>,
        file: &FileOptions,
        options: &Options,
    ) -> Result<Report> {
        self.on_file(sys::pointmill_validate_file, path.as_ref(), file, options)
    }

    /// Validates, then writes as [`Options::output`] says.
    pub fn convert(&self, group: Group, points: &[u8], options: &Options) -> Result<Buffer> {
        // SAFETY: the pointer comes with its slice's length, and outlives the call.
        with_options(self, options, |options, converted, error| unsafe {
            let (engine, group, options) = (self.raw(), group.c_name(), for_conversion(options));
            sys::pointmill_convert(
                engine,
                group,
                start(points),
                points.len(),
                &options,
                converted,
                error,
            )
        })
    }

    /// The same for a file: a plain list, or one section of a container.
    pub fn convert_file(
        &self,
        path: impl AsRef<Path>,
        file: &FileOptions,
        options: &Options,
    ) -> Result<Vec<u8>> {
        let mut all = Vec::<u8>::new();
        let sink = ptr::from_mut(&mut all).cast();
        with_file(path.as_ref(), file, |path, file| {
            watched(options, |options| {
                let options = for_conversion(options);
                // SAFETY: all these are lent for the whole call.
                checked(|error| unsafe {
                    sys::pointmill_convert_file(
                        self.raw(),
                        path,
                        file,
                        &options,
                        Some(append),
                        sink,
                        error,
                    )
                })
            })
        })?;
        Ok(all)
    }

    /// One point for each message: by default RFC 9380's `hash_to_curve` with the group's standard
    /// suite. The domain separation tag `dst` must not be empty. If it names a suite, that chooses
    /// the map and construction that are left standard, and the group if that is `None`.
    pub fn hash(
        &self,
        group: impl Into<Option<Group>>,
        messages: &[impl AsRef<[u8]>],
        dst: &[u8],
        options: &Options,
    ) -> Result<Buffer> {
        let (views, group) = (views(messages), group.into().map_or(ptr::null(), Group::c_name));
        // SAFETY: each pointer comes with its slice's length, and outlives the call.
        with_options(self, options, |options, points, error| unsafe {
            let (engine, messages, count) = (self.raw(), views.as_ptr(), views.len());
            let (dst, size) = (start(dst), dst.len());
            sys::pointmill_hash(engine, group, messages, count, dst, size, options, points, error)
        })
    }

    /// `map_to_curve`, then `clear_cofactor`, as in EIP-2537. Elements are big-endian and below p,
    /// with c0 before c1.
    pub fn map(&self, group: Group, elements: &[u8], options: &Options) -> Result<Buffer> {
        self.on_records(sys::pointmill_map, group, elements, options)
    }

    /// Validates, then gives a fresh random string for each point. The strings are uniform only if
    /// the points are. Not constant-time.
    pub fn encode(&self, group: Group, points: &[u8], options: &Options) -> Result<Buffer> {
        self.on_records(sys::pointmill_encode, group, points, options)
    }

    /// The reverse of [`encode`](Self::encode). Every string has a point.
    pub fn decode(&self, group: Group, strings: &[u8], options: &Options) -> Result<Buffer> {
        self.on_records(sys::pointmill_decode, group, strings, options)
    }

    /// Fresh key pairs with their strings, as records that [`Group::key_sizes`] describes. The buffer
    /// is wiped when it is dropped.
    pub fn keygen(&self, group: Group, count: u64, options: &Options) -> Result<Buffer> {
        // SAFETY: the handle is live, and the name is static.
        with_options(self, options, |options, keys, error| unsafe {
            sys::pointmill_keygen(self.raw(), group.c_name(), count, options, keys, error)
        })
    }

    /// The number-theoretic transform over the group's scalars, in place and in natural order. Each
    /// of [`Options::batch`] vectors has a power of two of them. After a device or system error the
    /// scalars are unspecified.
    pub fn ntt(
        &self,
        group: Group,
        scalars: &mut [u8],
        ntt: &NttOptions,
        options: &Options,
    ) -> Result<()> {
        let (first, size, ntt) = (scalars.as_mut_ptr().cast(), scalars.len(), ntt.as_raw());
        watched(options, |options| {
            // SAFETY: the pointer comes with its slice's length, and outlives the call.
            checked(|error| unsafe {
                sys::pointmill_ntt_in_place(
                    self.raw(),
                    group.c_name(),
                    first,
                    size,
                    &ntt,
                    options,
                    error,
                )
            })
        })
    }

    /// The validated Lagrange points of Ethereum's KZG setup, for [`Bases::commit`].
    pub fn prepare_blob_setup(&self, path: impl AsRef<Path>, options: &Options) -> Result<Bases> {
        let path = c_path(path.as_ref())?;
        // SAFETY: the path outlives the call.
        with_options(self, options, |options, setup, error| unsafe {
            sys::pointmill_prepare_blob_setup(self.raw(), path.as_ptr(), options, setup, error)
        })
    }

    /// Validates, then gives one point for each row: the sum of scalar times point. Lengths that do
    /// not match are an error. Not constant-time.
    pub fn msm(
        &self,
        group: Group,
        points: &[u8],
        scalars: &[u8],
        options: &Options,
    ) -> Result<Buffer> {
        // SAFETY: each pointer comes with its slice's length, and outlives the call.
        with_options(self, options, |options, sums, error| unsafe {
            sys::pointmill_msm(
                self.raw(),
                group.c_name(),
                start(points),
                points.len(),
                start(scalars),
                scalars.len(),
                options,
                sums,
                error,
            )
        })
    }

    /// Validates points once, for any number of MSMs in which only scalars travel.
    pub fn prepare(&self, group: Group, points: &[u8], options: &Options) -> Result<Bases> {
        self.on_records(sys::pointmill_prepare, group, points, options)
    }

    /// The same for a file: a plain list, or one section of a container.
    pub fn prepare_file(
        &self,
        path: impl AsRef<Path>,
        file: &FileOptions,
        options: &Options,
    ) -> Result<Bases> {
        self.on_file(sys::pointmill_prepare_file, path.as_ref(), file, options)
    }

    /// Test data, the same for the same seed: `count` points, of which `bad` are invalid. Their
    /// discrete logarithms may be no secret.
    pub fn generate(
        &self,
        group: Group,
        count: u64,
        seed: u64,
        bad: u64,
        options: &Options,
    ) -> Result<Buffer> {
        // SAFETY: the handle is live, and the name is static.
        with_options(self, options, |options, points, error| unsafe {
            let (engine, group) = (self.raw(), group.c_name());
            sys::pointmill_generate(engine, group, count, seed, bad, options, points, error)
        })
    }

    pub(crate) fn raw(&self) -> *mut sys::pointmill_engine {
        self.0 .0
    }

    fn on_records<T: Outcome>(
        &self,
        operation: Operation<T::Handle>,
        group: Group,
        records: &[u8],
        options: &Options,
    ) -> Result<T> {
        // SAFETY: the pointer comes with its slice's length, and outlives the call.
        with_options(self, options, |options, made, error| unsafe {
            let (records, size) = (start(records), records.len());
            operation(self.raw(), group.c_name(), records, size, options, made, error)
        })
    }

    fn on_file<T: Outcome>(
        &self,
        operation: FileOperation<T::Handle>,
        path: &Path,
        file: &FileOptions,
        options: &Options,
    ) -> Result<T> {
        with_file(path, file, |path, file| {
            // SAFETY: `with_file` lends these for the whole call.
            with_options(self, options, |options, made, error| unsafe {
                operation(self.raw(), path, file, options, made, error)
            })
        })
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("threads", &self.threads()).finish_non_exhaustive()
    }
}
