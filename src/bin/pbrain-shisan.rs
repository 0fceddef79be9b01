//! The tournament engine: the Gomocup protocol on standard input and output.

fn main() -> std::process::ExitCode {
    shisan::binaries::engine(std::env::args_os().collect())
}
