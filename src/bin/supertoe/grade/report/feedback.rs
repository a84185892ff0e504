//! A file for each program, with its text report.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::Context;
use supertoe::escape;

use super::failure::plain;
use super::text;
use crate::grade::result::Grade;

/// The most bytes of a program's name that go into a file's. File systems allow 255.
const MAX_STEM: usize = 200;

/// The names that Windows keeps for devices, whatever their extension and any digit at their end.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// Writes the files into `folder`, and returns what went wrong. One failure stops no other file.
pub fn write(grades: &[Grade], folder: &Path) -> Vec<anyhow::Error> {
    let names = file_names(grades.iter().map(|grade| grade.program.as_str()));
    let errors = grades.iter().zip(names).filter_map(|(grade, name)| {
        let path = folder.join(name);
        let written = fs::write(&path, plain(&text::for_student(grade)) + "\n");
        written.with_context(|| format!("can't write {}", path.display())).err()
    });
    errors.collect()
}

/// A name for each of `programs`. No two are the same, even where letter case doesn't count.
fn file_names<'a>(programs: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |program| {
        let stem = stem(program);
        let (mut name, mut number) = (format!("{stem}.txt"), 1);
        while !taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}.txt");
        }
        name
    };
    programs.map(name).collect()
}

/// `program` without the characters that some system forbids in a file's name.
fn stem(program: &str) -> String {
    let program = escape::controls(program);
    let parts = program.split(['/', '\\', ':', '*', '?', '"', '<', '>', '|']);
    let stem =
        parts.filter(|part| !part.trim_matches('.').is_empty()).collect::<Vec<_>>().join("_");
    // The end of a long path is what tells it from the others.
    let end = (stem.len().saturating_sub(MAX_STEM)..).find_map(|start| stem.get(start..));
    let stem = end.unwrap_or_default().trim_start_matches(['.', '-', ' ']);
    let first = stem.split('.').next().unwrap_or_default().to_lowercase();
    if stem.is_empty() || DEVICES.contains(&first.trim_end_matches(char::is_numeric)) {
        format!("program{}{stem}", if stem.is_empty() { "" } else { "_" })
    } else {
        stem.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_program_gets_a_name_of_its_own_that_any_system_allows() {
        let long = format!("{}/zoë", "é".repeat(300));
        let (programs, names): (Vec<_>, Vec<_>) = [
            ("./class/ann/", "class_ann.txt"),
            ("class_ann-2", "class_ann-2.txt"),
            (r"..\class\Ann", "class_Ann-3.txt"),
            ("python3 \"o'hara b.py\"", "python3 _o'hara b.py.txt"),
            ("a\nb", "a_nb.txt"),
            (".", "program.txt"),
            ("COM1.exe", "program_COM1.exe.txt"),
            (&long, &format!("{}_zoë.txt", "é".repeat(97))),
        ]
        .into_iter()
        .map(|(program, name)| (program, name.to_owned()))
        .unzip();
        assert_eq!(file_names(programs.into_iter()), names);
    }
}
