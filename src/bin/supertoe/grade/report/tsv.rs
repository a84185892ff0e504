//! A gradebook: a row for each program, and a column for each check.

use supertoe::escape;

use crate::grade::result::Grade;

pub fn write(grades: &[Grade]) -> Vec<u8> {
    let checks =
        grades.iter().take(1).flat_map(|grade| &grade.results).map(|result| result.check.name);
    let titles =
        ["program", "passed"].into_iter().chain(checks).chain(["score", "max_score", "review"]);
    let mut out = (titles.collect::<Vec<_>>().join("\t") + "\n").into_bytes();
    for grade in grades {
        escape::tsv_cell(&grade.program, &mut out);
        let statuses: Vec<_> = grade.results.iter().map(|result| result.status.name()).collect();
        let statuses = statuses.join("\t");
        let passed = grade.has_passed();
        let (score, max_score) = (grade.score(), grade.max_score());
        let review = grade.review().unwrap_or_default();
        out.extend(format!("\t{passed}\t{statuses}\t{score}\t{max_score}\t{review}\n").bytes());
    }
    out
}
