// Ratios runs the benchmarks and prints their comparisons as Markdown tables.
// Run it from the repository's root, with "make bench".
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
)

func main() {
	log.SetFlags(0)
	count := flag.Int("count", 5, "run each benchmark this many times")
	flag.Parse()
	vector, err := benchmark(*count, "-bench=.")
	if err != nil {
		log.Fatal(err)
	}
	portable, err := benchmark(*count, "-bench=Fountain", "-tags=purego")
	if err != nil {
		log.Fatal(err)
	}
	text, err := tables(parse(vector + strings.ReplaceAll(portable, "BenchmarkFountain", "BenchmarkPortable")))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
}

func benchmark(count int, flags ...string) (string, error) {
	cmd := exec.Command("go", append([]string{"test", "./bench", "-run=^$", "-benchtime=2s", fmt.Sprint("-count=", count)}, flags...)...)
	log.Print(strings.Join(cmd.Args, " "))
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s%w", output, err)
	}
	return string(output), nil
}
