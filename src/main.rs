fn main() -> std::process::ExitCode {
    tilekeep::run(tilekeep_app::GAMES)
}
