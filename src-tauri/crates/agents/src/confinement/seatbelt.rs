//! macOS's sandbox. In a profile the last matching rule wins.

use std::{ffi::OsString, fmt::Write, process::Command};

use super::{Access, Rules};

pub const PROGRAM: &str = "/usr/bin/sandbox-exec";

const BASE: &str = r#"(version 1)
(allow default)
(deny file-write*)
(allow file-write* (subpath "/dev"))
(deny signal)
(allow signal (target same-sandbox))
(deny appleevent-send)
(deny lsopen)
(deny job-creation)
(deny network-outbound (remote unix-socket (subpath "/")))
(allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))
"#;

/// Paths travel as parameters, so no character in one can change the profile.
pub fn command(rules: &Rules, program: &OsString) -> Command {
    let mut command = Command::new(PROGRAM);
    let mut profile = BASE.to_owned();
    for (number, (path, access)) in rules.paths.iter().enumerate() {
        let mut parameter = OsString::from(format!("P{number}="));
        parameter.push(path);
        command.arg("-D").arg(parameter);
        let path = format!(r#"(subpath (param "P{number}"))"#);
        let _ = match access {
            Access::Read => writeln!(profile, "(allow file-read-data {path})"),
            Access::Write => writeln!(
                profile,
                "(allow file-read-data file-write* {path})\n(allow network-outbound (remote unix-socket {path}))"
            ),
            Access::Hidden => writeln!(profile, "(deny file-read-data file-write* {path})"),
        };
    }
    command.arg("-p").arg(profile).arg("--").arg(program);
    command
}

#[test]
fn paths_stay_out_of_the_profile_and_the_deeper_rule_comes_last() {
    let odd = r#"/Users/me/") (allow default"#;
    let paths = vec![(odd.into(), Access::Write), (format!("{odd}/.ssh").into(), Access::Hidden)];
    let command = command(&Rules { paths, temporary: "/tmp/x".into() }, &"agent".into());
    let arguments: Vec<_> = command.get_args().map(|argument| argument.to_str().unwrap()).collect();
    assert_eq!(arguments[..2], ["-D", &format!("P0={odd}")]);
    assert!(!arguments[5].contains("/Users/me"));
    assert!(arguments[5].ends_with("(deny file-read-data file-write* (subpath (param \"P1\")))\n"));
    assert_eq!(arguments[6..], ["--", "agent"]);
}
