# Turns the measurements of builds.sh into a table, and fails if a target is missed.

def median: sort | (.[length / 2 | floor] + .[(length - 1) / 2 | floor]) / 2;
def rounded: . * 100 | round / 100;
# The runs are: plain cargo, the first check, the second check.
def ratio($run): .runs[$run].cpu / .runs[0].cpu;
def count(filter): [.generators[]? | filter] | add // 0;
def counts: [count(select(.kind == "build-script") | 1), count(.macro_uses)];
# Plain cargo cannot show the other orders, which are the same on one machine.
def is_random: .severity == "error" and (.kind == "hash-order" or .kind == "nondeterministic");
def row: "| " + join(" | ") + " |";

[(1, 2) as $run | map(ratio($run)) | median] as $medians
| [
    (.[] | select(.runs[0].status != 0 or .runs[1].status > 1) | "\(.name) does not build"),
    (.[] | select(.runs[1].status != .runs[2].status) | "\(.name): the second run has another result"),
    (.[] | select(([.findings[].kind] | unique | join(",")) != .kinds)
      | "\(.name): its findings are not those in builds.txt"),
    (.[] | select(any(.findings[]; is_random) and (.varies | not))
      | "\(.name): plain cargo does not confirm its finding"),
    (select($medians[0] > 2) | "a first run costs more than 2x"),
    (select($medians[1] > 0.3) | "a second run costs more than 0.3x")
  ] as $failures
| (["crate", "build scripts", "macro uses", "plain seconds", "first run", "second run"] | row),
  "|---|--:|--:|--:|--:|--:|",
  (.[] | [.name, counts[], (.runs[0].cpu, ratio(1, 2) | rounded)] | row),
  (["total or median", (map(counts) | transpose[] | add), (map(.runs[0].cpu) | add | rounded), ($medians[] | rounded)] | row),
  "",
  (.[] | "\(.name): \(.notes[])"),
  (.[] | .name as $name | .findings[] | "\($name): \(.severity)[\(.kind)] \(.file):\(.line): \(.message)"),
  (select($failures != []) | $failures | join("\n") + "\n" | halt_error(1))
