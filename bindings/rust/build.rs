//! Builds the C++ library and links it statically, or links a shared one that is already built.
//! docs/rust.md lists the environment variables.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

const OLDEST_CUDA: u32 = 13;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=build.rs");
    let linked = match setting("POINTMILL_LIB_DIR") {
        Some(folder) => link_shared(Path::new(&folder)),
        None => build_and_link(),
    };
    linked.map_or_else(
        |problem| {
            eprintln!("error: {problem}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// An environment variable that steers the build. An empty one counts as unset.
fn setting(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn link_shared(folder: &Path) -> Result<(), String> {
    let shown = folder.display();
    if !folder.is_absolute() || !folder.join("libpointmill.so").is_file() {
        return Err(format!(
            "POINTMILL_LIB_DIR is '{shown}'; it takes the absolute path of a folder that holds \
             libpointmill.so"
        ));
    }
    println!("cargo::rustc-link-search=native={shown}");
    println!("cargo::rustc-link-lib=dylib=pointmill");
    // Cargo applies this to our own tests and examples only.
    println!("cargo::rustc-link-arg=-Wl,-rpath,{shown}");
    Ok(())
}

fn build_and_link() -> Result<(), String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    for part in ["CMakeLists.txt", "cmake", "host", "include", "kernels"] {
        let path = root.join(part);
        if !path.exists() {
            return Err(format!(
                "{} is missing: the crate needs the whole repository around it, or else \
                 POINTMILL_LIB_DIR",
                path.display()
            ));
        }
        println!("cargo::rerun-if-changed={}", path.display());
    }

    let mut cmake = cmake::Config::new(&root);
    // The arithmetic is too slow to use without optimisation, whatever cargo's profile.
    cmake.profile("Release").build_target("pointmill");
    for option in ["BUILD_SHARED_LIBS", "POINTMILL_INSTALL", "POINTMILL_PROGRAM"] {
        cmake.define(option, "OFF");
    }
    cmake.define("POINTMILL_GROUPS", setting("POINTMILL_GROUPS").unwrap_or("all".into()));
    let nvcc = cuda_compiler()?;
    cmake.define("POINTMILL_CUDA", if nvcc.is_some() { "ON" } else { "OFF" });
    if let Some(nvcc) = &nvcc {
        cmake.define("CMAKE_CUDA_COMPILER", nvcc);
        if let Some(architectures) = setting("CUDAARCHS") {
            cmake.define("CMAKE_CUDA_ARCHITECTURES", architectures);
        }
    }
    let built = cmake.build().join("build");

    println!("cargo::rustc-link-search=native={}", built.display());
    println!("cargo::rustc-link-lib=static=pointmill");
    if nvcc.is_some() {
        println!("cargo::rustc-link-search=native={}", cuda_runtime_folder(&built)?.display());
        println!("cargo::rustc-link-lib=static=cudart_static");
    }
    println!("cargo::rustc-link-lib=dylib={}", setting("CXXSTDLIB").unwrap_or("stdc++".into()));
    Ok(())
}

/// The nvcc to build with, or none for a build without CUDA.
fn cuda_compiler() -> Result<Option<PathBuf>, String> {
    let required = match setting("POINTMILL_CUDA").map(|value| value.to_uppercase()).as_deref() {
        None => cfg!(feature = "cuda"),
        Some("ON" | "1" | "TRUE" | "YES") => true,
        Some("OFF" | "0" | "FALSE" | "NO") => return Ok(None),
        Some(other) => return Err(format!("POINTMILL_CUDA is '{other}'; it takes ON or OFF")),
    };
    match nvcc_candidates().into_iter().find(|nvcc| cuda_version(nvcc) >= Some(OLDEST_CUDA)) {
        None if required => Err(format!(
            "CUDA was asked for, but no nvcc of CUDA Toolkit {OLDEST_CUDA} or later was found: set \
             CUDA_HOME or CUDACXX"
        )),
        found => Ok(found),
    }
}

fn nvcc_candidates() -> Vec<PathBuf> {
    if let Some(nvcc) = setting("CUDACXX") {
        return vec![nvcc.into()];
    }
    if let Some(home) = setting("CUDA_HOME") {
        return vec![Path::new(&home).join("bin/nvcc")];
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(["/usr/local/cuda/bin".into()]);
    folders.map(|folder| folder.join("nvcc")).collect()
}

/// The major version, if the program runs.
fn cuda_version(nvcc: &Path) -> Option<u32> {
    let banner =
        String::from_utf8(Command::new(nvcc).arg("--version").output().ok()?.stdout).ok()?;
    banner.split_once("release ")?.1.split_once('.')?.0.parse().ok()
}

/// Where CMake found the static CUDA runtime.
fn cuda_runtime_folder(built: &Path) -> Result<PathBuf, String> {
    let cache = built.join("CMakeCache.txt");
    let entries = fs::read_to_string(&cache).map_err(|e| format!("{}: {e}", cache.display()))?;
    entries
        .lines()
        .find_map(|line| line.strip_prefix("CUDA_cudart_static_LIBRARY:FILEPATH="))
        .map(Path::new)
        .filter(|library| library.is_file())
        .and_then(|library| Some(library.parent()?.into()))
        .ok_or("the CUDA Toolkit has no libcudart_static.a".into())
}
