# Turns the measurements of crates.sh into a table, and fails if a target is missed.

def median: sort | (.[length / 2 | floor] + .[(length - 1) / 2 | floor]) / 2;
def rounded: . * 100 | round / 100;
# The steps are: clean build, new item, changed body, tests.
def ratio($step): .checked[$step].cpu / .plain[$step].cpu;
def has_error: any(.findings[]; .severity == "error");
# A test that only the checks' extra calls fail is run again without them, and counts as passed.
def is_excused($crate): "`\(.)`" as $test
  | any($crate.findings[]; .kind == "side-effect" and (.message | contains($test)));
def row: "| " + join(" | ") + " |";

map(. + {ratios: [ratio(range(4))]})
| [range(4) as $column | map(.ratios[$column]) | median] as $medians
| (map(.calls) | add) as $calls
| ($calls - (map(.missed | length) | add)) as $checked
| [
    (.[] | select([.plain[:3][], .checked[:3][]] | any(.status != 0)) | "\(.name) does not build"),
    (.[] | select(.plain[3].status == 0 and .checked[3].status != 0 and (has_error | not))
      | "\(.name): the tests fail"),
    (.[] | . as $crate | .changed[] | select(is_excused($crate) | not)
      | "\($crate.name): the result of \(.) changed"),
    (select($checked < 0.95 * $calls) | "fewer than 95% of the calls are checked"),
    (select($medians[0] > 1.4) | "a clean build costs more than 1.4x"),
    (select($medians[1:3] | max > 2) | "a rebuild costs more than 2x"),
    (select($medians[3] > 1.25) | "a test run costs more than 1.25x")
  ] as $failures
| (["crate", "tests", "lines checked", "clean build", "new function", "changed body", "test run"] | row),
  "|---|--:|--:|--:|--:|--:|--:|",
  (.[] | [.name, .tests, "\(.calls - (.missed | length)) of \(.calls)", (.ratios[] | rounded)] | row),
  (["total or median", (map(.tests) | add), "\($checked) of \($calls)", ($medians[] | rounded)] | row),
  "",
  (.[] | "\(.name): not checked: \(.missed[])"),
  (.[] | .name as $name | .findings[]
    | "\($name): \(.severity)[\(.kind)] \(.file):\(.line): \(.message)\(.witness // "" | sub("^(?=.)"; ": "))"),
  (select($failures != []) | $failures | join("\n") + "\n" | halt_error(1))
