package machine

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The test starts itself again, to read the cap under a /proc of its own making.
func TestMain(m *testing.M) {
	if os.Getenv("NQUEENS_PRINT_CAP") != "" {
		fmt.Print(MemoryCap())
		return
	}
	m.Run()
}

func TestTheCapIsTheLeastOfNestedGroups(t *testing.T) {
	underProc := func(dir, program string) (string, error) {
		command := exec.CommandContext(t.Context(), "unshare", "--map-root-user", "--mount", "sh", "-c", `mount --bind "$0" /proc && exec "$1"`, dir, program)
		command.Env = append(os.Environ(), "NQUEENS_PRINT_CAP=1")
		output, err := command.Output()
		return string(output), err
	}
	if _, err := underProc(t.TempDir(), "true"); err != nil {
		t.Skip("it needs a mount namespace:", err)
	}
	const v1, v2 = "1 0 0:1 / DIR/fs rw - cgroup cgroup rw,memory", "1 0 0:1 / DIR/fs rw - cgroup2 cgroup2 rw"
	for name, files := range map[string]map[string]string{
		"a container": {"self/mountinfo": v2, "self/cgroup": "0::/", "fs/memory.max": "5000"},
		"a job under v2": {
			"self/mountinfo": v2, "self/cgroup": "0::/slurm/job/step",
			"fs/slurm/memory.max": "9000", "fs/slurm/job/memory.max": "5000", "fs/slurm/job/step/memory.max": "max",
		},
		"a job under v1": {
			"self/mountinfo": v1, "self/cgroup": "4:memory:/job/step",
			"fs/job/step/memory.limit_in_bytes": "9223372036854771712", "fs/job/step/memory.stat": "hierarchical_memory_limit 5000",
		},
	} {
		dir := t.TempDir()
		for file, content := range files {
			path := filepath.Join(dir, file)
			_ = os.MkdirAll(filepath.Dir(path), 0o777) // The write reports a failure.
			if err := os.WriteFile(path, []byte(strings.ReplaceAll(content, "DIR", dir)+"\n"), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := underProc(dir, os.Args[0]); got != "5000" {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}
