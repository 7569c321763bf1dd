package source

func crateForm() form { return form{holds: func(string) bool { return false }} }
