package cli

func compareCommand() command { return command{name: "compare"} }
