//! Turns each Rust declaration into a claim in C, and compiles the claims against the header.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use crate::{
    Backend, Construction, Encoding, ErrorKind, FileFormat, Form, Map, Method, Reason,
    ScalarEncoding, Scheme, SCALAR_SIZE,
};

/// A type with a counterpart in C.
pub trait CType {
    fn name() -> String;
}

macro_rules! named {
    ($($type:ty => $name:expr),*) => {$(
        impl $crate::sys::header_check::CType for $type {
            fn name() -> String {
                $name.into()
            }
        }
    )*};
}
pub(super) use named;

named!(() => "void", std::ffi::c_void => "void", bool => "bool", f64 => "double", i32 => "int");
named!(i8 => "char", u8 => "uint8_t", u32 => "uint32_t", u64 => "uint64_t", usize => "size_t");

impl<T: CType> CType for *const T {
    fn name() -> String {
        format!("{} const*", T::name())
    }
}

impl<T: CType> CType for *mut T {
    fn name() -> String {
        format!("{}*", T::name())
    }
}

/// Function pointers with these arguments, or fewer.
macro_rules! function_pointers {
    (@with $($argument:ident)*) => {
        impl<R: CType, $($argument: CType),*> CType
            for Option<unsafe extern "C" fn($($argument),*) -> R>
        {
            fn name() -> String {
                let arguments: &[String] = &[$($argument::name()),*];
                let list = if arguments.is_empty() { "void".into() } else { arguments.join(", ") };
                format!("__typeof__({} (*)({list}))", R::name())
            }
        }
    };
    () => { function_pointers!(@with); };
    ($first:ident $($rest:ident)*) => {
        function_pointers!(@with $first $($rest)*);
        function_pointers!($($rest)*);
    };
}
function_pointers!(A B C D E F G H I);

fn has_type<T: CType>(expression: &str) -> String {
    format!("__builtin_types_compatible_p(__typeof__({expression}), {})", T::name())
}

pub fn size<S: CType>() -> String {
    let name = S::name();
    format!("sizeof({name}) == {} && _Alignof({name}) == {}", size_of::<S>(), align_of::<S>())
}

pub fn member<S: CType, T: CType>(member: &str, offset: usize) -> String {
    let name = S::name();
    let typed = has_type::<T>(&format!("(({name}*)0)->{member}"));
    format!("offsetof({name}, {member}) == {offset} && {typed}")
}

pub fn function<F: CType>(name: &str) -> String {
    has_type::<F>(&format!("&{name}"))
}

fn constant_claims() -> Vec<String> {
    let lists = [
        &[("OK", super::POINTMILL_OK), ("SCALAR_SIZE", SCALAR_SIZE as u32)],
        Backend::CONSTANTS,
        Construction::CONSTANTS,
        Encoding::CONSTANTS,
        ErrorKind::CONSTANTS,
        FileFormat::CONSTANTS,
        Form::CONSTANTS,
        Map::CONSTANTS,
        Method::CONSTANTS,
        Reason::CONSTANTS,
        ScalarEncoding::CONSTANTS,
        Scheme::CONSTANTS,
    ];
    lists.concat().iter().map(|(name, value)| format!("POINTMILL_{name} == {value}")).collect()
}

fn compile(claims: &[String]) -> Output {
    let mut source = String::from("#include <pointmill/pointmill.h>\n");
    source.extend(claims.iter().map(|claim| format!("_Static_assert({claim}, {claim:?});\n")));
    let mut compiler = Command::new("cc")
        .args(["-std=c11", "-fsyntax-only", "-x", "c", "-", "-I"])
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../../include"))
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("cc starts");
    let mut input = compiler.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || input.write_all(source.as_bytes()).unwrap());
        compiler.wait_with_output().unwrap()
    })
}

#[test]
fn declarations_match_the_header() {
    let output =
        compile(&[super::struct_claims(), super::function_claims(), constant_claims()].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_wrong_declaration_is_noticed() {
    type Row = super::pointmill_msm_row;
    for wrong in [
        member::<Row, u64>("count", 0),
        member::<Row, u32>("count", 8),
        function::<Option<unsafe extern "C" fn() -> u32>>("pointmill_version"),
    ] {
        let output = compile(std::slice::from_ref(&wrong));
        assert!(String::from_utf8_lossy(&output.stderr).contains("static assertion"), "{wrong}");
    }
}
