//! The part of `pointmill/pointmill.h` that this crate uses. The macros record each declaration,
//! and the test in `header_check` has a C compiler compare them with the header.
#![allow(non_camel_case_types)]

use std::ffi::{c_char, c_int, c_void};

#[cfg(test)]
pub mod header_check;

macro_rules! handles {
    ($($name:ident),*) => {$(
        #[repr(C)]
        pub struct $name([u8; 0]);
        #[cfg(test)]
        header_check::named!($name => stringify!($name));
    )*};
}

macro_rules! structs {
    ($(struct $name:ident { $($field:ident: $type:ty,)* })*) => {
        $(
            #[repr(C)]
            pub struct $name { $(pub $field: $type,)* }
            #[cfg(test)]
            header_check::named!($name => stringify!($name));
        )*
        #[cfg(test)]
        fn struct_claims() -> Vec<String> {
            vec![$(
                header_check::size::<$name>(),
                $(header_check::member::<$name, $type>(
                    stringify!($field),
                    std::mem::offset_of!($name, $field),
                ),)*
            )*]
        }
    };
}

macro_rules! functions {
    ($(fn $name:ident($($argument:ident: $type:ty),* $(,)?) $(-> $result:ty)?;)*) => {
        extern "C" { $(pub fn $name($($argument: $type),*) $(-> $result)?;)* }
        #[cfg(test)]
        fn function_claims() -> Vec<String> {
            vec![$(
                header_check::function::<Option<unsafe extern "C" fn($($type),*) $(-> $result)?>>(
                    stringify!($name),
                ),
            )*]
        }
    };
}

pub const POINTMILL_OK: u32 = 0;

/// Where a failed call leaves its error.
pub type Failure = *mut *mut pointmill_error;

handles!(
    pointmill_engine,
    pointmill_bases,
    pointmill_buffer,
    pointmill_error,
    pointmill_trace_event
);

structs! {
    struct pointmill_bytes {
        data: *const c_void,
        size: usize,
    }
    struct pointmill_point_format {
        encoding: u32,
        form: u32,
        stride: usize,
    }
    struct pointmill_msm_row {
        first_point: u64,
        count: u64,
    }
    struct pointmill_invalid_point {
        index: u64,
        line: u64,
        section: u32,
        reason: u32,
    }
    struct pointmill_section {
        name: *const c_char,
        group: *const c_char,
        count: u64,
        invalid_count: u64,
        infinity_count: u64,
        infinity_allowed: bool,
    }
    struct pointmill_report {
        count: u64,
        invalid_count: u64,
        infinity_count: u64,
        sections: *const pointmill_section,
        section_count: usize,
        invalid: *const pointmill_invalid_point,
        listed_count: usize,
        backend: *const c_char,
        method: u32,
        soundness_bits: u32,
        error_log2: f64,
    }
    struct pointmill_engine_options {
        size: usize,
        backend: u32,
        threads: u32,
        devices: *const c_int,
        device_count: usize,
        memory_limit: u64,
        user_data: *mut c_void,
        on_warning: Option<unsafe extern "C" fn(*mut c_void, *const c_char)>,
        on_trace: Option<unsafe extern "C" fn(*mut c_void, *const pointmill_trace_event)>,
    }
    struct pointmill_options {
        size: usize,
        input: pointmill_point_format,
        output: pointmill_point_format,
        method: u32,
        soundness_bits: u32,
        reject_infinity: u32,
        vouched_unchecked: u32,
        scalar_encoding: u32,
        strict_scalars: u32,
        scalar_stride: usize,
        bit_reverse: u32,
        window_bits: u32,
        batch: u64,
        rows: *const pointmill_msm_row,
        row_count: usize,
        precompute_bytes: u64,
        map: u32,
        construction: u32,
        scheme: u32,
        borrow_input: u32,
        user_data: *mut c_void,
        on_progress: Option<unsafe extern "C" fn(*mut c_void, u64, u64)>,
        should_stop: Option<unsafe extern "C" fn(*mut c_void) -> bool>,
        on_invalid:
            Option<unsafe extern "C" fn(*mut c_void, *const pointmill_invalid_point, *const c_char)>,
    }
    struct pointmill_file_options {
        size: usize,
        group: *const c_char,
        section: *const c_char,
        format: u32,
        encoding: u32,
        uncompressed: u32,
        has_range_end: u32,
        range_begin: u64,
        range_end: u64,
    }
}

functions! {
    fn pointmill_error_message(error: *const pointmill_error) -> *const c_char;
    fn pointmill_error_report(error: *const pointmill_error) -> *const pointmill_report;
    fn pointmill_error_free(error: *mut pointmill_error);
    fn pointmill_buffer_data(buffer: *const pointmill_buffer) -> *const u8;
    fn pointmill_buffer_size(buffer: *const pointmill_buffer) -> usize;
    fn pointmill_buffer_free(buffer: *mut pointmill_buffer);
    fn pointmill_report_free(report: *mut pointmill_report);

    fn pointmill_version() -> *const c_char;
    fn pointmill_reason_name(reason: u32) -> *const c_char;
    fn pointmill_point_size(
        group: *const c_char, format: *const pointmill_point_format, size: *mut usize,
        error: Failure,
    ) -> u32;
    fn pointmill_string_size(
        group: *const c_char, scheme: u32, size: *mut usize, error: Failure,
    ) -> u32;

    fn pointmill_engine_new(
        options: *const pointmill_engine_options, engine: *mut *mut pointmill_engine,
        error: Failure,
    ) -> u32;
    fn pointmill_engine_free(engine: *mut pointmill_engine);
    fn pointmill_engine_backend(engine: *const pointmill_engine) -> *const c_char;
    fn pointmill_engine_threads(engine: *const pointmill_engine) -> u32;

    fn pointmill_validate(
        engine: *mut pointmill_engine, group: *const c_char, points: *const c_void, size: usize,
        options: *const pointmill_options, report: *mut *mut pointmill_report, error: Failure,
    ) -> u32;
    fn pointmill_convert(
        engine: *mut pointmill_engine, group: *const c_char, points: *const c_void, size: usize,
        options: *const pointmill_options, converted: *mut *mut pointmill_buffer, error: Failure,
    ) -> u32;
    fn pointmill_map(
        engine: *mut pointmill_engine, group: *const c_char, elements: *const c_void, size: usize,
        options: *const pointmill_options, points: *mut *mut pointmill_buffer, error: Failure,
    ) -> u32;
    fn pointmill_encode(
        engine: *mut pointmill_engine, group: *const c_char, points: *const c_void, size: usize,
        options: *const pointmill_options, strings: *mut *mut pointmill_buffer, error: Failure,
    ) -> u32;
    fn pointmill_decode(
        engine: *mut pointmill_engine, group: *const c_char, strings: *const c_void, size: usize,
        options: *const pointmill_options, points: *mut *mut pointmill_buffer, error: Failure,
    ) -> u32;
    fn pointmill_prepare(
        engine: *mut pointmill_engine, group: *const c_char, points: *const c_void, size: usize,
        options: *const pointmill_options, bases: *mut *mut pointmill_bases, error: Failure,
    ) -> u32;
    fn pointmill_hash(
        engine: *mut pointmill_engine, group: *const c_char, messages: *const pointmill_bytes,
        message_count: usize, dst: *const c_void, dst_size: usize,
        options: *const pointmill_options, points: *mut *mut pointmill_buffer, error: Failure,
    ) -> u32;
    fn pointmill_msm(
        engine: *mut pointmill_engine, group: *const c_char, points: *const c_void,
        points_size: usize, scalars: *const c_void, scalars_size: usize,
        options: *const pointmill_options, sums: *mut *mut pointmill_buffer, error: Failure,
    ) -> u32;
    fn pointmill_generate(
        engine: *mut pointmill_engine, group: *const c_char, count: u64, seed: u64, bad_count: u64,
        options: *const pointmill_options, points: *mut *mut pointmill_buffer, error: Failure,
    ) -> u32;

    fn pointmill_bases_free(bases: *mut pointmill_bases);
    fn pointmill_bases_count(bases: *const pointmill_bases) -> u64;
    fn pointmill_bases_memory_bytes(bases: *const pointmill_bases) -> u64;
    fn pointmill_msm_prepared(
        engine: *mut pointmill_engine, bases: *const pointmill_bases, scalars: *const c_void,
        scalars_size: usize, options: *const pointmill_options, sums: *mut *mut pointmill_buffer,
        error: Failure,
    ) -> u32;

    fn pointmill_validate_file(
        engine: *mut pointmill_engine, path: *const c_char, file: *const pointmill_file_options,
        options: *const pointmill_options, report: *mut *mut pointmill_report, error: Failure,
    ) -> u32;
    fn pointmill_prepare_file(
        engine: *mut pointmill_engine, path: *const c_char, file: *const pointmill_file_options,
        options: *const pointmill_options, bases: *mut *mut pointmill_bases, error: Failure,
    ) -> u32;
}
