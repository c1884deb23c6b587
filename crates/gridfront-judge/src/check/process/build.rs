//! Builds a source as the judge would.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use gridfront_text::encoding::decode;
use tempfile::TempDir;

use crate::Problem;
use crate::check::Error;
use crate::check::toolchain::{Toolchain, is_source};

/// No judge takes a longer source, and no more of a program is searched for the names of files.
const LONGEST_SOURCE: u64 = 4 << 20;

/// A source that was built in a scratch folder, which goes when this is dropped.
#[derive(Debug)]
pub(in crate::check) struct Built {
    pub folder: TempDir,
    pub command: Vec<OsString>,
    pub text: String,
}

impl Built {
    pub fn new(source: &Path, problem: &Problem) -> Result<Self, Error> {
        let unreadable = |cause| Error::Unreadable { path: source.to_owned(), cause };
        if fs::metadata(source).map_err(unreadable)?.len() > LONGEST_SOURCE {
            return Err(unreadable(io::ErrorKind::FileTooLarge.into()));
        }
        let toolchain = Toolchain::of_source(source)
            .ok_or_else(|| Error::UnknownLanguage(source.to_owned()))?;
        let bytes = fs::read(source).map_err(unreadable)?;
        // The judge gets the text as pasted, whatever encoding the editor saved it in.
        let text = decode(&bytes, None).text.into_owned();
        let folder = tempfile::Builder::new().prefix("gridfront-").tempdir()?;
        let Recipe { file, build, run } = Recipe::new(toolchain, &text, problem);
        // A Python file that declares its encoding must stay in it.
        let declares = toolchain == Toolchain::Python
            && text.lines().take(2).any(|line| line.contains("coding"));
        fs::write(folder.path().join(&file), if declares { &bytes } else { text.as_bytes() })?;

        let mut words = build.split(' ');
        let compiler = words.next().unwrap_or_default();
        let built =
            Command::new(compiler).args(words).current_dir(&folder).stdin(Stdio::null()).output();
        let built =
            built.map_err(|cause| Error::NoCompiler { compiler: compiler.to_owned(), cause })?;
        if !built.status.success() {
            let messages = decode(&[built.stdout, built.stderr].concat(), None).text.into_owned();
            return Err(Error::Compile { source_file: source.to_owned(), messages });
        }
        let command = match run {
            Some(line) => line.split(' ').map(OsString::from).collect(),
            None => vec![folder.path().join(format!("main{EXE_SUFFIX}")).into()],
        };
        Ok(Self { folder, command, text })
    }
}

/// The name that a source gets, and the commands that build and run it. No word has a space in it.
struct Recipe {
    file: String,
    build: String,
    /// `None` runs `main`.
    run: Option<String>,
}

impl Recipe {
    fn new(toolchain: Toolchain, text: &str, problem: &Problem) -> Self {
        const JUDGE: &str = "-O2 -DONLINE_JUDGE -DBOJ";
        let megabytes = toolchain.limits(problem).1;
        let recipe = |file: &str, build: String, run| Self { file: file.to_owned(), build, run };
        // On Windows the size of the stack is fixed by the linker.
        let stack = problem.memory_limit_mb() << 20;
        let for_gcc = if cfg!(windows) { format!(" -Wl,--stack,{stack}") } else { String::new() };
        let output = format!("-o main{EXE_SUFFIX}");
        match toolchain {
            Toolchain::C => recipe(
                "main.c",
                format!("gcc {JUDGE} -std=gnu11 main.c {output} -lm{for_gcc}"),
                None,
            ),
            Toolchain::Cpp => recipe(
                "main.cpp",
                format!("g++ {JUDGE} -std=gnu++17 main.cpp {output}{for_gcc}"),
                None,
            ),
            Toolchain::Rust => recipe(
                "main.rs",
                format!("rustc -O --edition 2021 main.rs {output}{}", stack_for_rustc(stack)),
                None,
            ),
            Toolchain::Python | Toolchain::PyPy => {
                let python = python();
                recipe(
                    "main.py",
                    format!("{python} -m py_compile main.py"),
                    Some(format!("{python} main.py")),
                )
            }
            Toolchain::Node => {
                // `node.exe` is linked with 8 MB.
                let kilobytes = 900 * if cfg!(windows) { 8 } else { megabytes };
                let run = format!("node --stack-size={kilobytes} main.cjs");
                recipe("main.cjs", "node --check main.cjs".to_owned(), Some(run))
            }
            Toolchain::Java => {
                let (class, package) =
                    (java_name(text, "class").unwrap_or("Main"), java_name(text, "package"));
                let main = package.map_or(class.to_owned(), |package| format!("{package}.{class}"));
                // A small young generation, or garbage alone would count as hundreds of megabytes.
                let memory = format!(
                    "-XX:+UseSerialGC -Xms64m -Xmn32m -Xmx{}m -Xss{megabytes}m",
                    2 * megabytes
                );
                let run =
                    format!("java {memory} -XX:-UsePerfData -DONLINE_JUDGE=1 -DBOJ=1 -cp . {main}");
                recipe(
                    &format!("{class}.java"),
                    format!("javac -encoding UTF-8 -d . {class}.java"),
                    Some(run),
                )
            }
        }
    }
}

/// On Windows, Rust links with Microsoft's linker or with MinGW's.
fn stack_for_rustc(bytes: u64) -> String {
    let is_mingw = || {
        let version = Command::new("rustc").arg("-vV").output();
        version.is_ok_and(|version| decode(&version.stdout, None).text.contains("-windows-gnu"))
    };
    match cfg!(windows) {
        false => String::new(),
        true if is_mingw() => format!(" -Clink-arg=-Wl,--stack,{bytes}"),
        true => format!(" -Clink-arg=/STACK:{bytes}"),
    }
}

/// Windows has the launcher `py`, or else `python`. Its `python3` only opens a shop.
fn python() -> &'static str {
    match cfg!(windows) {
        false => "python3",
        true if Command::new("py").arg("--version").output().is_ok() => "py",
        true => "python",
    }
}

/// The name of the package, or of the class that has `main`. The judge wants `Main` in no package,
/// but people keep their solutions under other names.
fn java_name<'t>(text: &'t str, keyword: &str) -> Option<&'t str> {
    let before_main = &text[..text.find("void main")?];
    let name = |line: &'t str| {
        let mut words =
            line.split(|letter: char| !letter.is_alphanumeric() && !"_$.".contains(letter));
        let is_declaration = line.starts_with(|first: char| first.is_alphabetic());
        words.find(|&word| word == keyword).filter(|_| is_declaration)?;
        words.find(|word| !word.is_empty())
    };
    before_main.lines().rev().find_map(name)
}

/// For a `command` that crashed with these `errors`. Fails if that is because the interpreter
/// found no program.
pub(super) fn check_that_it_exists(command: &[OsString], errors: &str) -> Result<(), Error> {
    let is_unfound_class = errors.contains("Could not find or load main class");
    let is_missing = |path: &&Path| {
        let is_file_name = is_source(path) || path.extension().is_some_and(|end| end == "jar");
        is_file_name
            && !path.exists()
            && errors.contains(&*path.file_name().unwrap_or_default().to_string_lossy())
    };
    let words = || command.iter().skip(1).map(Path::new);
    match words().find(is_missing).or(words().next_back().filter(|_| is_unfound_class)) {
        Some(path) => Err(Error::Unreadable {
            path: path.to_owned(),
            cause: io::Error::new(
                io::ErrorKind::NotFound,
                gridfront_text::language::words("no-such-file"),
            ),
        }),
        None => Ok(()),
    }
}

/// The text of the files that `command` names.
pub(super) fn text_of(command: &[OsString]) -> String {
    let is_short = |path: &&OsString| {
        fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= LONGEST_SOURCE)
    };
    let files = command.iter().filter(is_short).filter_map(|path| fs::read(path).ok());
    files.map(|bytes| decode(&bytes, None).text.into_owned()).collect()
}
