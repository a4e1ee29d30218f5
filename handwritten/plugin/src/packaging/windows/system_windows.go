package main

import (
	"path/filepath"
	"syscall"
)

var deafToInterrupts = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}

// privateDirectory is in the user's profile, which no other user can write. Ptah passes no
// variable that names it.
func privateDirectory() (string, error) {
	token, err := syscall.OpenCurrentProcessToken()
	if err != nil {
		return "", err
	}
	defer token.Close()
	profile, err := token.GetUserProfileDirectory()
	return filepath.Join(profile, "AppData", "Local"), err
}
