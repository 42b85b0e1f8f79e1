package main

func Example() {
	main()
	// Output:
	// 1s {Battery:40 Dirt:60} Running "Clean"
	// 2s {Battery:20 Dirt:40} Running "Dock"
	// 3s {Battery:60 Dirt:40} Running "Dock"
	// 4s {Battery:100 Dirt:40} Running "Clean"
	// 5s {Battery:80 Dirt:20} Running "Dazed"
	// 6s {Battery:80 Dirt:20} Running "Dazed"
	// 7s {Battery:80 Dirt:20} Running "Clean"
	// 8s {Battery:60 Dirt:0} Succeeded ""
}
