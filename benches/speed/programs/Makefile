# Builds the solutions for the shell loop and for `oj`.

NATIVE := $(basename $(wildcard solutions/*.c solutions/*.cpp))
CLASSES := $(patsubst %.java,%.class,$(wildcard solutions/*.java))

all: $(patsubst solutions/%,build/%,$(NATIVE) $(CLASSES))

build/%: solutions/%.c | build
	gcc -O2 -static -o $@ $<

build/%: solutions/%.cpp | build
	g++ -O2 -std=gnu++20 -o $@ $<

build/%.class: solutions/%.java | build
	javac -d build $<

build:
	mkdir build
