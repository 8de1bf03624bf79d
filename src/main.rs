//! `judge`: a local judge and grader for contest problems. `docs/architecture.md` is the map.

mod base;
mod cache;
mod class;
mod cli;
mod compare;
mod engine;
mod export;
mod message;
mod problem;
mod report;
mod results;
mod sandbox;
mod scaffold;
mod spec;
mod syntax;
mod toolchain;
mod verify;

#[cfg(not(target_os = "linux"))]
compile_error!("judge runs on Linux; on Windows use WSL2, and on macOS a Linux virtual machine");

fn main() -> std::process::ExitCode {
    sandbox::take_internal_role();
    cli::main()
}
