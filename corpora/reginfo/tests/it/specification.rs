//! On random backends, the tuned inference equals the README's rules followed word for word.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use reginfo::{Members, RegisterFile, emit, infer, random_input};
use serde_json::{Value, json};

#[test]
fn random_backends_follow_the_rules() {
    let mut inferred = 0;
    for seed in 0..150 {
        let mut input = Vec::new();
        random_input(&mut input, seed).unwrap();
        let file = RegisterFile::parse("random", str::from_utf8(&input).unwrap()).unwrap();
        let classes =
            infer(&file, if seed % 2 == 0 { Members::Set } else { Members::Slice }).unwrap();
        inferred += classes.iter().filter(|class| class.inferred).count();
        let mut output = Vec::new();
        emit::json(&mut output, &file, &classes).unwrap();

        let expected = Model::new(&serde_json::from_slice(&input).unwrap()).solve(seed);
        assert_eq!(serde_json::from_slice::<Value>(&output).unwrap(), expected, "seed {seed}");
    }
    assert!(inferred > 1000, "the inputs are too easy: {inferred} classes inferred");
}

#[derive(Clone, Default)]
struct Class {
    name: String,
    inferred: bool,
    sizes: [u64; 3],
    members: BTreeSet<u64>,
    with_sub_reg: BTreeMap<usize, usize>,
    supers: BTreeMap<usize, BTreeSet<usize>>,
}

struct Model {
    artificial: Vec<bool>,
    indices: Vec<(String, BTreeMap<u64, u64>)>,
    classes: Vec<Class>,
}

fn each<'a>(value: &'a Value, field: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    value[field].as_array().unwrap().iter()
}

impl Model {
    fn new(input: &Value) -> Self {
        let name = |value: &Value| value["name"].as_str().unwrap().to_owned();
        let pairs = |run: &Value| {
            let [reg, sub, count, step] = [0, 1, 2, 3].map(|k| run[k].as_u64().unwrap());
            (0..count).map(move |k| (reg + k, sub + k * step))
        };
        let class = |class: &Value| Class {
            name: name(class),
            sizes: ["reg_size", "spill_size", "spill_align"]
                .map(|field| class[field].as_u64().unwrap()),
            members: each(class, "members").map(|reg| reg.as_u64().unwrap()).collect(),
            ..Class::default()
        };
        Self {
            artificial: each(input, "registers").map(|reg| reg["artificial"] == true).collect(),
            indices: each(input, "sub_reg_indices")
                .map(|index| (name(index), each(index, "runs").flat_map(pairs).collect()))
                .collect(),
            classes: each(input, "classes").map(class).collect(),
        }
    }

    fn is_real(&self, reg: &u64) -> bool {
        !self.artificial[*reg as usize]
    }

    fn is_artificial(&self, class: usize) -> bool {
        !self.classes[class].members.iter().any(|reg| self.is_real(reg))
    }

    fn subset(&self, class: usize, keep: impl Fn(&u64) -> bool) -> BTreeSet<u64> {
        self.classes[class].members.iter().copied().filter(keep).collect()
    }

    fn require(&mut self, members: BTreeSet<u64>, like: usize, name: String) -> Option<usize> {
        let sizes = self.classes[like].sizes;
        let found = (0..self.classes.len()).find(|&id| {
            let class = &self.classes[id];
            class.sizes == sizes
                && class.members == members
                && (class.inferred || !self.is_artificial(id))
        });
        (!members.is_empty()).then(|| {
            found.unwrap_or_else(|| {
                self.classes.push(Class {
                    name,
                    inferred: true,
                    sizes,
                    members,
                    ..Class::default()
                });
                self.classes.len() - 1
            })
        })
    }

    fn rule_1(&mut self, a: usize) {
        for (i, (index, map)) in self.indices.clone().iter().enumerate() {
            if map.iter().any(|(reg, sub)| self.is_real(reg) && self.is_real(sub)) {
                let subset = self.subset(a, |reg| self.is_real(reg) && map.contains_key(reg));
                let name = format!("{}_with_{index}", self.classes[a].name);
                let class = if subset == self.classes[a].members {
                    Some(a)
                } else {
                    self.require(subset, a, name)
                };
                self.classes[a].with_sub_reg.extend(class.map(|class| (i, class)));
            }
        }
    }

    fn rule_2(&mut self, a: usize) {
        for b in (0..self.classes.len()).filter(|&b| b != a) {
            let (x, y) = if self.classes[b].sizes[1..] > self.classes[a].sizes[1..] {
                (b, a)
            } else {
                (a, b)
            };
            let name = format!("{}_and_{}", self.classes[x].name, self.classes[y].name);
            self.require(self.subset(a, |reg| self.classes[b].members.contains(reg)), x, name);
        }
    }

    fn rule_3(&mut self, a: usize, first: usize) {
        for (i, _) in
            self.classes[a].with_sub_reg.clone().into_iter().filter(|&(_, class)| class == a)
        {
            for b in first..self.classes.len() {
                if self.is_artificial(b) {
                    continue;
                }
                let (index, map) = &self.indices[i];
                let subset = self.subset(a, |reg| self.classes[b].members.contains(&map[reg]));
                if subset == self.classes[a].members {
                    self.classes[b].supers.entry(i).or_default().insert(a);
                } else {
                    self.require(
                        subset,
                        a,
                        format!(
                            "{}_with_{index}_in_{}",
                            self.classes[a].name, self.classes[b].name
                        ),
                    );
                }
            }
        }
    }

    fn is_sub_class(&self, b: usize, a: usize) -> bool {
        let ([a_reg, a_spill, a_align], [b_reg, b_spill, b_align]) =
            (self.classes[a].sizes, self.classes[b].sizes);
        let fits = b_reg >= a_reg && b_spill >= a_spill && a_align != 0 && b_align % a_align == 0;
        a == b
            || (!self.is_artificial(a)
                && fits
                && self.classes[b].members.is_subset(&self.classes[a].members))
    }

    fn solve(mut self, seed: u64) -> Value {
        let (mut a, mut mark) = (0, self.classes.len());
        while a < self.classes.len() {
            if !self.is_artificial(a) {
                self.rule_1(a);
                self.rule_2(a);
                self.rule_3(a, 0);
                if a + 1 == mark {
                    let next = self.classes.len();
                    (0..mark).for_each(|earlier| self.rule_3(earlier, mark));
                    mark = next;
                }
            }
            a += 1;
        }

        let mut order: Vec<usize> = (0..self.classes.len()).collect();
        order.sort_by_key(|&id| {
            (
                self.classes[id].sizes,
                Reverse(self.classes[id].members.len()),
                &self.classes[id].name,
            )
        });
        let number = |id: &usize| order.iter().position(|other| other == id).unwrap();
        let rows = |row: &dyn Fn(usize, &Class) -> Value| {
            order.iter().map(|&id| row(id, &self.classes[id])).collect::<Value>()
        };
        json!({
            "backend": format!("Random{seed}"),
            "classes": rows(&|_, class| json!({
                "name": class.name, "inferred": class.inferred, "members": class.members,
                "reg_size": class.sizes[0], "spill_size": class.sizes[1], "spill_align": class.sizes[2],
            })),
            "sub_classes": rows(&|a, _| {
                let listed = |&n: &usize| (n..number(&a)).chain([n]).all(|m| self.is_sub_class(order[m], a));
                (0..order.len()).filter(listed).collect()
            }),
            "sub_class_with_sub_reg": rows(&|_, class| class.with_sub_reg.iter().map(|(i, id)| json!([i, number(id)])).collect()),
            "super_reg_classes": rows(&|_, class| {
                class.supers.iter().map(|(i, ids)| json!([i, ids.iter().map(number).collect::<BTreeSet<_>>()])).collect()
            }),
        })
    }
}
