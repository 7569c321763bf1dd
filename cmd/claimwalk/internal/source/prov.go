package source

func provForm() form { return form{holds: func(string) bool { return false }} }
