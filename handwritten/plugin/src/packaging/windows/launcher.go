// The start of ptah-plugin-ydb.exe. A zip of the provider and its Java runtime follows it in the
// file. It does for Windows what launcher.sh does elsewhere.
package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
)

const parentVariable = "PTAH_PROVIDER_PARENT_PID"

// build is a digest of the zip, set by the linker.
var build string

func main() {
	err := run()
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "ptah-plugin-ydb:", err)
		os.Exit(1)
	}
}

func run() error {
	if name := os.Getenv("PTAH_YDB_LOG"); name != "" {
		log, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return err
		}
		os.Stderr = log
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	home, err := unpacked(self)
	if err != nil {
		return fmt.Errorf("cannot unpack itself: %w", err)
	}
	java := exec.Command(filepath.Join(home, "runtime", "bin", "java.exe"),
		"@"+filepath.Join(home, "app", "jvm.options"), "-Dptahydb.executable="+self,
		"-jar", filepath.Join(home, "app", "provider.jar"))
	java.Args = append(java.Args, os.Args[1:]...)
	java.Stdout, java.Stderr = os.Stdout, os.Stderr
	if len(os.Args) == 1 && os.Getenv(parentVariable) != "" {
		if err := standBetween(java); err != nil {
			return err
		}
	}
	return java.Run()
}

// Windows has no exec, so this process stays: it ends with the host, and the provider ends with it.
// The host needs both after a Ctrl-C, to clean up.
func standBetween(java *exec.Cmd) error {
	pid, err := strconv.Atoi(os.Getenv(parentVariable))
	if err != nil || pid != os.Getppid() {
		return errors.New(parentVariable + " does not name the process that started it")
	}
	host, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	go func() {
		_, _ = host.Wait()
		os.Exit(1)
	}()
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	java.SysProcAttr = deafToInterrupts
	java.Env = append(os.Environ(), parentVariable+"="+strconv.Itoa(os.Getpid()))
	return nil
}

// unpacked returns the directory that holds the files. Each arrives whole by a rename, so any
// number of starts may do this at once, and one that a cleaner removed is restored.
func unpacked(self string) (string, error) {
	private, err := privateDirectory()
	if err != nil {
		return "", err
	}
	home := filepath.Join(private, "ptah-plugin-ydb", build)
	payload, err := zip.OpenReader(self)
	if err != nil {
		return "", err
	}
	defer payload.Close()
	return home, fs.WalkDir(payload, ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(home, filepath.FromSlash(name))
		switch {
		case err != nil || exists(path):
			return err
		case entry.IsDir():
			return os.MkdirAll(path, 0o700)
		}
		content, err := fs.ReadFile(payload, name)
		if err != nil {
			return err
		}
		incoming := path + "." + strconv.Itoa(os.Getpid())
		defer os.Remove(incoming)
		if err := os.WriteFile(incoming, content, 0o700); err != nil {
			return err
		}
		// A rename over a file that another start already runs is refused, and not needed.
		if err := os.Rename(incoming, path); !exists(path) {
			return err
		}
		return nil
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
