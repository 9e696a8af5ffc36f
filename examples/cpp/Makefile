CXXFLAGS ?= -std=c++17 -Wall -Wextra

all: target/plain/opcodes target/debug/opcodes

target/debug/opcodes: CPPFLAGS += -D_GLIBCXX_DEBUG

target/%/opcodes: opcodes.cpp
	mkdir -p $(@D)
	$(CXX) $(CPPFLAGS) $(CXXFLAGS) -o $@ $<

.PHONY: all
