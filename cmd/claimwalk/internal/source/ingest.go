package source

func ingestForm() form { return form{holds: func(string) bool { return false }} }
