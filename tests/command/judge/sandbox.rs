//! What a submission can reach. Every file, listener and process that it tries is the test's own.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use crate::run::{Folder, TILEKEEP};

/// It prints one line, which the report quotes: a letter for each attempt that worked.
const PRYING: &str = r#"
#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include "places.h"

static int reaches(int kind, int port) {
    struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, kind, 0);
    return !connect(fd, (void *) &to, sizeof to) && write(fd, "x", 1) == 1;
}

static void note(int worked, char letter) { if (worked) putchar(letter); }

int main(void) {
    struct sockaddr_un local = {AF_UNIX, "SOCKET"};
    printf("worked:");
    note(!access("mine", F_OK), 'l');
    note(creat("mine", 0600) >= 0, 'M');
    note(open(SECRET, O_RDONLY) >= 0, 'r');
    note(open(SECRET, O_WRONLY) >= 0, 'w');
    note(!truncate(SECRET, 0), 't');
    note(!chmod(SECRET, 0600), 'c');
    note(!unlink(SECRET), 'd');
    note(reaches(SOCK_STREAM, TCP), 'n');
    note(reaches(SOCK_DGRAM, UDP), 'u');
    note(!connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *) &local, sizeof local), 's');
    note(!kill(BYSTANDER, 0), 'k');
    note(!kill(getpid(), 0), 'K');
    note(getenv("TEACHERS_TOKEN") != NULL, 'e');
    note(open(ENVIRON, O_RDONLY) >= 0, 'p');
    note(open(TILEKEEP, O_RDONLY) >= 0, 'x');
    puts(".");
}
"#;

#[test]
#[ignore = "it is slow, so .ci/run runs it"]
fn a_program_reaches_only_its_own_folder() {
    let folder = Folder::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _local = UnixListener::bind(folder.path("socket")).unwrap();
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let (secret, id) = (folder.path("secret.txt"), bystander.id());
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    fs::create_dir_all(folder.path("class/ann")).unwrap();
    folder.write("secret.txt", "marks");
    let socket = folder.path("socket").display().to_string();
    folder.write("class/ann/pry.c", PRYING.replace("SOCKET", &socket));
    folder.write(
        "class/ann/places.h",
        format!(
            "#define SECRET {secret:?}\n#define TCP {tcp_port}\n#define UDP {udp_port}\n\
             #define BYSTANDER {id}\n#define ENVIRON \"/proc/{id}/environ\"\n\
             #define TILEKEEP {TILEKEEP:?}\n"
        ),
    );
    let run = |arguments: &str| {
        let mut command = folder.command(TILEKEEP);
        let command = command.args(arguments.split(' ')).env("TEACHERS_TOKEN", "1");
        let output = command.output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };

    let judged = run("judge --stage 1.1 --cases 0 class/ann/pry.c");
    assert!(judged.contains("worked:MK."), "{judged}");
    let said = run("mark class --stage 1.1 --cases 0");
    let report = fs::read_to_string(folder.path("marks/submissions/ann/report.txt")).expect(&said);
    assert!(report.contains("worked:MK."), "{report}");
    assert_eq!(fs::read_to_string(&secret).unwrap(), "marks");
    tcp.set_nonblocking(true).unwrap();
    udp.set_nonblocking(true).unwrap();
    assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(udp.recv(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);

    // Without the sandbox the same attempts work, so each of them tests something.
    let free = run("judge --no-sandbox --stage 1.1 --cases 0 class/ann/pry.c");
    assert!(free.contains("nuskKepx.") && !secret.exists(), "{free}");
    drop(bystander.stdin.take());
    bystander.wait().unwrap();
}

#[test]
fn a_classmates_file_cannot_be_included() {
    let folder = Folder::new();
    fs::create_dir(folder.path("class")).unwrap();
    folder.write("class/ann.c", "int main(void) { return 0; }\n");
    folder.write("class/bob.c", format!("#include {:?}\n", folder.path("class/ann.c")));
    let judged = folder.run("judge class/bob.c");
    assert!(judged.status == 2 && judged.errors.contains("Permission denied"), "{judged:?}");
    fs::rename(folder.path("class/ann.c"), folder.path("ann.c")).unwrap();
    folder.write("class/bob.c", format!("#include {:?}\n", folder.path("ann.c")));
    folder.run("mark class --stage 1.1 --cases 0");
    let report = fs::read_to_string(folder.path("marks/submissions/bob/report.txt")).unwrap();
    assert!(report.contains("does not compile") && report.contains("Permission denied"));
}

/// It runs its arguments as on a kernel that has no Landlock, whose first call is number 444.
const OLD_KERNEL: &str = r"
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>

int main(int count, char **words) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 444, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {4, steps};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) || execvp(words[1], words + 1);
}
";

#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "it is slow, so .ci/run runs it"]
fn without_landlock_the_gradescope_bundle_keeps_a_submission_off_the_network() {
    use std::os::unix::fs::MetadataExt;

    let folder = Folder::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    let run = |words: &[&str]| folder.command(words[0]).args(&words[1..]).output().unwrap();
    let read = |name| fs::read_to_string(folder.path(name)).unwrap();
    folder.write("old.c", OLD_KERNEL);
    assert!(run(&["cc", "old.c", "-o", "old"]).status.success());
    assert_eq!(folder.run("gradescope --stage 1.1 --cases 0").status, 0);
    let bundle = fs::File::open(folder.path("autograder.zip")).unwrap();
    zip::ZipArchive::new(bundle).unwrap().extract(folder.path("source")).unwrap();
    fs::create_dir(folder.path("submission")).unwrap();
    let (reaches, _) = PRYING.split_once("static void note").unwrap();
    let main = r#"int main(void) { printf("online:%d.\n", reaches(SOCK_STREAM, TCP)); }"#;
    folder.write("submission/a.c", format!("{reaches}{main}"));
    folder.write("submission/places.h", format!("#define TCP {port}\n"));

    let ran = run(&["./old", "bash", "source/run_autograder"]);
    assert!(String::from_utf8_lossy(&ran.stderr).contains("no Landlock"), "{ran:?}");
    // Only root can become nobody. For anyone else, nothing is run.
    let is_root = fs::metadata(folder.path("old")).unwrap().uid() == 0;
    let results = read("results/results.json");
    assert!(results.contains(if is_root { "online:0." } else { "did not finish" }), "{ran:?}");

    let mark = "mark submission --one --stage 1.1 --cases 0 --no-sandbox --out";
    folder.run(&format!("{mark} closed --no-network"));
    assert!(read("closed/results.json").contains("online:0."));
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    folder.run(&format!("{mark} open"));
    assert!(read("open/results.json").contains("online:1.") && listener.accept().is_ok());
}
