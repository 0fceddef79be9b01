//! The toolbox: everything around the engine.

fn main() -> std::process::ExitCode {
    shisan::binaries::toolbox()
}
