//! A gradebook: a row for each program, and a column for each check.

use supertoe::escape;

use crate::grade::result::Grade;

pub fn write(grades: &[Grade]) -> Vec<u8> {
    let checks =
        grades.iter().take(1).flat_map(|grade| &grade.results).map(|result| result.check.name);
    let mut out =
        ["program", "passed"].into_iter().chain(checks).collect::<Vec<_>>().join("\t").into_bytes();
    for grade in grades {
        out.push(b'\n');
        escape::tsv_cell(&grade.program, &mut out);
        let passed = if grade.has_passed() { "true" } else { "false" };
        for cell in
            [passed].into_iter().chain(grade.results.iter().map(|result| result.status.name()))
        {
            out.extend(b"\t".iter().chain(cell.as_bytes()));
        }
    }
    out.push(b'\n');
    out
}
