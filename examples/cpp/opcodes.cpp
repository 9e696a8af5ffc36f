// Reads a table of opcodes and a list of aliases, and prints each alias with its encoding.
//
// It searches the table by name without sorting it, as generators do that trust their input.

#include <algorithm>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

struct Opcode {
  std::string name;
  std::string encoding;
};

int main(int argc, char **argv) {
  std::ifstream input(argc == 2 ? argv[1] : "");
  if (!input) {
    std::cerr << "usage: opcodes TABLE\n";
    return 2;
  }

  std::vector<Opcode> table;
  for (std::string keyword, name, value; input >> keyword >> name >> value;) {
    if (keyword == "opcode") {
      table.push_back({name, value});
      continue;
    }
    auto found = std::lower_bound(
        table.begin(), table.end(), value,
        [](const Opcode &opcode, const std::string &key) { return opcode.name < key; });
    bool is_known = found != table.end() && found->name == value;
    std::cout << name << " = " << (is_known ? found->encoding : "unknown") << '\n';
  }
}
