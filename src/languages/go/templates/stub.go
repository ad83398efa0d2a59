package main

func main() {
	// Read the case from os.Stdin, and print its answer.
}
