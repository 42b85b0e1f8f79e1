package main

func Example() {
	main()
	// Output:
	// Opening 0
	// Open 90
	// Open 90
	// Closing 90
	// Closing 45
	// Shut 0
}
