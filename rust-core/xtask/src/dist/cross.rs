//! Builds the CLI and the JNI library for every platform, on one machine.
//!
//! Zig links for all of them, and can aim at an old glibc. The compiler is the oldest Rust that
//! the crates claim to support, so a release also proves that claim.

use crate::tools;
use crate::workspace::Workspace;
use anyhow::Result;
use std::env;
use std::path::PathBuf;
use xshell::cmd;

pub struct Platform {
    /// The folder in the bridge's jar, and the end of the archive's name.
    pub name: &'static str,
    target: &'static str,
    /// Whether conda-forge lacks the target's standard library, which is then compiled too.
    builds_std: bool,
}

pub const PLATFORMS: [Platform; 6] = [
    Platform { name: "linux-x86_64", target: "x86_64-unknown-linux-gnu", builds_std: false },
    Platform { name: "linux-aarch64", target: "aarch64-unknown-linux-gnu", builds_std: false },
    Platform { name: "linux-x86_64-musl", target: "x86_64-unknown-linux-musl", builds_std: true },
    Platform { name: "macos-x86_64", target: "x86_64-apple-darwin", builds_std: false },
    Platform { name: "macos-aarch64", target: "aarch64-apple-darwin", builds_std: false },
    Platform { name: "windows-x86_64", target: "x86_64-pc-windows-gnu", builds_std: true },
];

const RUST: &str = "1.94.0";
const LINKER: [&str; 2] = ["ziglang==0.17.1", "cargo-zigbuild==0.24.1"];
const OLDEST_GLIBC: &str = "2.17";
const OLDEST_MACOS: &str = "11.0";

pub struct Binaries {
    pub cli: PathBuf,
    pub library: PathBuf,
}

impl Platform {
    pub fn is_windows(&self) -> bool {
        self.target.contains("windows")
    }

    pub fn build(&self, workspace: &Workspace) -> Result<Binaries> {
        let bin = toolchain(workspace)?.join("bin");
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&inherited)))?;
        let output = workspace.cargo_target.join("cross");
        let target = if self.target.ends_with("linux-gnu") {
            format!("{}.{OLDEST_GLIBC}", self.target)
        } else {
            self.target.to_owned()
        };
        let mut build = cmd!(workspace.sh, "{bin}/cargo-zigbuild zigbuild --release")
            .args(["--package", "tsr", "--package", "tsr-jni", "--target", &target])
            .env("PATH", path)
            .env("CARGO", bin.join("cargo"))
            .env("CARGO_TARGET_DIR", &output)
            .env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS)
            // The musl target links its C library statically by default, which rules out a JNI library.
            .env(
                "CARGO_TARGET_X86_64_UNKNOWN_LINUX_MUSL_RUSTFLAGS",
                "-Ctarget-feature=-crt-static",
            );
        if self.builds_std {
            build = build.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std");
        }
        build.run()?;

        let (cli, library) = match self.name.split('-').next() {
            Some("windows") => ("tsr.exe", "tsr_jni.dll"),
            Some("macos") => ("tsr", "libtsr_jni.dylib"),
            _ => ("tsr", "libtsr_jni.so"),
        };
        let built = output.join(self.target).join("release");
        Ok(Binaries { cli: built.join(cli), library: built.join(library) })
    }
}

fn toolchain(workspace: &Workspace) -> Result<PathBuf> {
    tools::fetch_once(workspace, &format!("cross-{RUST}"), |dir| {
        let prebuilt = PLATFORMS.iter().filter(|platform| !platform.builds_std);
        let mut packages: Vec<_> =
            prebuilt.map(|platform| format!("rust-std-{}={RUST}", platform.target)).collect();
        packages.extend([format!("rust={RUST}"), format!("rust-src={RUST}"), "pip".to_owned()]);
        tools::conda(workspace, dir, &packages)?;
        Ok(cmd!(workspace.sh, "{dir}/bin/python -m pip install --quiet {LINKER...}").run()?)
    })
}
