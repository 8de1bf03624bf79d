fn main() -> std::process::ExitCode {
    local_judge::run()
}
