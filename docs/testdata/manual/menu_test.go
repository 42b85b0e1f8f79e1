package manual

func ExampleMenu() {
	tree := NewMenu()
	tree.Start()
	fire(tree, "last-page", "next", "next", "close")
	fire(tree, "last-page", "close")
	fire(tree, "last-tab", "close")
	fire(tree, "open")
	// Output:
	// last-page -> Settings.Video
	// next -> Settings.Sound.Music
	// next -> Settings.Sound.Voices
	// close -> Game
	// last-page -> Settings.Sound.Voices
	// close -> Game
	// last-tab -> Settings.Sound.Music
	// close -> Game
	// open -> Settings.Video
}
