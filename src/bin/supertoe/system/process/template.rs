//! A command with a place for a path.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

use super::program::{Program, is_bare, off_the_path};
use crate::system::shell::{self, Shell};

/// What stands for the path.
const HOLE: &str = "{}";

/// What may come before a path within a word, as in `--config=a` and in a list of paths.
const SEPARATORS: [char; 2] = ['=', if cfg!(windows) { ';' } else { ':' }];

/// The options after which compilers take the path to write to.
const OUTPUT_OPTIONS: [&str; 3] = ["-o", "-d", "--output"];

/// A command in which `{}` stands for a path. It is split into words before the path goes in, so
/// the path may hold spaces and quotes.
#[derive(Clone, Debug)]
pub struct Template(Vec<Vec<Piece>>);

/// A part of a word.
#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    /// The name of something that is there, or is in a folder that is, and its absolute path.
    Path(String, PathBuf),
}

impl Template {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let words = Shell::NATIVE.split(text).ok_or("its quotes don't match")?;
        let (file, arguments) = words.split_first().ok_or("the command is empty")?;
        let file = if is_bare(file.as_ref()) {
            vec![Piece::Text(file.clone())]
        } else {
            pieces(file, true)
        };
        let arguments = arguments
            .iter()
            .zip(&words)
            .map(|(word, before)| pieces(word, before.starts_with('-')));
        Ok(Self([file].into_iter().chain(arguments).collect()))
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flatten().map(|(Piece::Text(text) | Piece::Path(text, _))| text.as_str())
    }

    pub fn has_hole(&self) -> bool {
        self.texts().any(|text| text.contains(HOLE))
    }

    /// The paths that go on from `{}`, as `src/game.py` does in `{}/src/game.py`.
    pub fn inner_paths(&self) -> impl Iterator<Item = &Path> {
        let rests = self.texts().flat_map(|text| text.split(HOLE).skip(1));
        let paths = rests.filter_map(|rest| {
            rest.strip_prefix(path::is_separator)?.split([' ', ':', ';']).next()
        });
        paths.map(Path::new)
    }

    /// The absolute paths of the files and folders that it names, apart from those with `{}`.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().flatten().filter_map(|piece| match piece {
            Piece::Path(_, path) => Some(path.as_path()),
            Piece::Text(_) => None,
        })
    }

    /// The same command, with the outputs of `build` as plain text. They are then not looked for in our
    /// folder, even if it has files with their names.
    pub fn after(&self, build: &Self) -> Self {
        let is_blank = |piece: &&Piece| matches!(piece, Piece::Text(text) if text.is_empty());
        let pieces: Vec<_> = build.0.iter().flatten().filter(|piece| !is_blank(piece)).collect();
        let outputs = pieces.windows(2).filter_map(|pair| match pair {
            [Piece::Text(option), Piece::Path(_, output)] => {
                OUTPUT_OPTIONS.contains(&option.trim_end_matches('=')).then_some(output)
            }
            _ => None,
        });
        let outputs: Vec<_> = outputs.collect();
        let piece = |piece: &Piece| match piece {
            Piece::Path(name, path) if outputs.contains(&path) => Piece::Text(name.clone()),
            _ => piece.clone(),
        };
        Self(self.0.iter().map(|word| word.iter().map(piece).collect()).collect())
    }

    /// The program for `path`, to be run in our folder.
    pub fn fill(&self, path: &Path) -> Program {
        self.fill_with(path, |_| false)
    }

    /// The program for an absolute `path`, to be run in `folder`. The paths that it names still lead
    /// from our folder, unless `folder` has them too.
    pub fn fill_in(&self, path: &Path, folder: &Path) -> Program {
        self.fill_with(path, |name| {
            Path::new(name).file_name().is_none() || !folder.join(name).exists()
        })
    }

    fn fill_with(&self, path: &Path, is_ours: impl Fn(&str) -> bool) -> Program {
        let path = shell::operand(path);
        let piece = |piece: &Piece| match piece {
            Piece::Path(name, absolute) if is_ours(name) => absolute.into(),
            Piece::Text(text) | Piece::Path(text, _) => {
                text.split(HOLE).map(OsStr::new).collect::<Vec<_>>().join(path.as_os_str())
            }
        };
        let mut words = self.0.iter().map(|word| word.iter().map(piece).collect::<OsString>());
        let file = words.next().unwrap_or_default();
        let has_hole = self.texts().next().is_some_and(|first| first.contains(HOLE));
        Program::new(if has_hole { off_the_path(&file) } else { file }, words)
    }
}

/// Finds the paths in `word`. The bare name of a folder is one only as a value, since `build` in
/// `dotnet build` is not.
fn pieces(word: &str, is_value: bool) -> Vec<Piece> {
    let existing = |name: &str, is_value: bool| {
        let path = Path::new(name);
        let may_be_folder = is_value || name.contains(path::is_separator) || name.starts_with('.');
        // A build may yet make it.
        let has_folder = path.is_relative()
            && path.parent().is_some_and(|folder| folder.file_name().is_some() && folder.is_dir());
        let is_ours = has_folder || path.is_file() || may_be_folder && path.is_dir();
        let absolute = path::absolute(path).ok().filter(|_| is_ours && !name.contains(HOLE))?;
        Some(Piece::Path(name.into(), absolute))
    };
    let is_whole = Path::new(word).exists() || !word.contains(SEPARATORS);
    if let Some(path) = existing(word, is_value).filter(|_| is_whole) {
        return vec![path];
    }
    let mut pieces = Vec::new();
    for (index, part) in word.split_inclusive(SEPARATORS).enumerate() {
        let (name, separator) = part.split_at(part.trim_end_matches(SEPARATORS).len());
        // A short option may stand right before its value, as in `-Iinclude`.
        let is_short_option = name.starts_with('-') && !name.starts_with("--");
        let (option, name) =
            name.split_at_checked(2).filter(|_| is_short_option).unwrap_or(("", name));
        let is_key = separator == "=";
        let path = existing(name, is_value || is_short_option || index > 0).filter(|_| !is_key);
        match path {
            Some(path) => {
                pieces.extend([Piece::Text(option.into()), path, Piece::Text(separator.into())]);
            }
            None => pieces.push(Piece::Text(part.into())),
        }
    }
    pieces
}

#[cfg(unix)]
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_word_and_is_never_an_option_or_a_command() {
        for (template, path, command) in [
            ("run {}/a --out={}", "b c", "run 'b c/a' '--out=b c'"),
            ("python3 {}", "-c", "python3 ./-c"),
            ("{}", "sort", "./sort"),
            ("cat {}", "{}\"", "cat '{}\"'"),
        ] {
            let program = Template::parse(template).unwrap().fill(Path::new(path));
            assert_eq!(program.command_line(None), command);
        }
    }

    /// Tests run in the package's folder.
    #[test]
    fn paths_are_found_from_our_folder_and_subcommands_are_left_alone() {
        let here = env!("CARGO_MANIFEST_DIR");
        for (template, command) in [
            ("sh Cargo.toml {}/x missing", "sh HERE/Cargo.toml /ann/x missing"),
            (".ci/run docs docs/", "HERE/.ci/run docs HERE/docs/"),
            (
                "cc -I src -Idocs --with=tests src=1",
                "cc -I HERE/src -IHERE/docs --with=HERE/tests src=1",
            ),
            ("java -cp src/lib.rs:{} Game", "java -cp HERE/src/lib.rs:/ann Game"),
            ("run src/unbuilt ./unbuilt", "run HERE/src/unbuilt ./unbuilt"),
            ("cc -odocs --output=src", "cc -odocs --output=src"),
            ("cc -o Cargo.toml -d . ./Cargo.toml", "cc -o Cargo.toml -d . ./Cargo.toml"),
        ] {
            let template = Template::parse(template).unwrap();
            let program = template.after(&template).fill_in(Path::new("/ann"), Path::new("/none"));
            let words = shlex::split(&program.command_line(None)).unwrap();
            assert_eq!(words.join(" "), command.replace("HERE", here));
        }
    }
}
