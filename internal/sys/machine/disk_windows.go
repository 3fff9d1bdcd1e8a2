package machine

import "golang.org/x/sys/windows"

// FreeDisk returns the bytes that may still be written in a directory.
func FreeDisk(dir string) (int64, error) {
	var free uint64
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	}
	return int64(free), err
}
