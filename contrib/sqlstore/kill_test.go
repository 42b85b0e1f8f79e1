package sqlstore_test

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stgen/stgen/contrib/sqlstore"
	"github.com/stgen/stgen/contrib/sqlstore/internal/testtrees"
	"github.com/stgen/stgen/runtime"
)

const (
	victimVariable = "SQLSTORE_TEST_VICTIM"
	killedTrees    = 6
)

// victim is a process that sends commands and makes calls until it is killed. It prints what it has done.
type victim struct {
	Database database
	Number   uint64
}

// openVictims returns the store of such processes. Its backend prints each call, and answers with the question.
func openVictims(t *testing.T, d database, out io.Writer) *sqlstore.Store[data, job] {
	backend := func(ctx context.Context, question string) (string, error) {
		fmt.Fprintln(out, "called", question, sqlstore.Key(ctx))
		time.Sleep(rand.N(10 * time.Millisecond))
		return question, nil
	}
	store, err := sqlstore.Open(t.Context(), d.open(t), config{
		Dialect: d.Dialect, Table: "jobs", Lease: 100 * time.Millisecond, Poll: 10 * time.Millisecond,
		New: func(_ string, d *data) job {
			return testtrees.NewJob(&testtrees.World{Data: d, Backend: backend, Hook: func(*runtime.Context, string) {}})
		},
	})
	must(t, err)
	return store
}

func (v victim) live(t *testing.T) {
	store := openVictims(t, v.Database, os.Stdout)
	run(t, store)
	errUndo := errors.New("undo")
	for sender := range uint64(2) {
		go func() {
			dice := rand.New(rand.NewPCG(v.Number, sender))
			for n := 0; ; n++ {
				name := fmt.Sprint(v.Number, "-", sender, "-", n)
				err := store.Update(t.Context(), fmt.Sprint(dice.IntN(killedTrees)), func(tree job, _ *data, tx *sql.Tx) error {
					_, err := tx.Exec("INSERT INTO commands VALUES ($1, $2)", name, fmt.Sprint(runtime.Fire(tree, question(name)) == nil))
					if dice.IntN(4) == 0 {
						return errUndo
					}
					return errors.Join(err, runtime.Fire(tree, note(name)))
				})
				if err == nil {
					fmt.Println("acknowledged", name)
				} else if !errors.Is(err, errUndo) {
					fmt.Println("failed", err)
				}
			}
		}()
	}
	_, _ = io.Copy(io.Discard, os.Stdin) // which ends if the test does
	os.Exit(1)
}

// kill starts the victim, and kills it at a random moment after its first command.
func (v victim) kill(out io.Writer) error {
	described, err := json.Marshal(v)
	process := exec.Command(os.Args[0], "-test.run", "^TestProcessesAreKilled$")
	process.Env = append(os.Environ(), victimVariable+"="+string(described))
	var complaints bytes.Buffer
	process.Stderr = &complaints
	_, inErr := process.StdinPipe()
	printed, outErr := process.StdoutPipe()
	if err := errors.Join(err, inErr, outErr, process.Start()); err != nil {
		return err
	}
	var timer *time.Timer
	for scan := bufio.NewScanner(printed); scan.Scan(); {
		fmt.Fprintln(out, scan.Text())
		if timer == nil {
			delay := time.Duration(rand.New(rand.NewPCG(v.Number, 0)).Int64N(int64(200 * time.Millisecond)))
			timer = time.AfterFunc(delay, func() { _ = process.Process.Kill() })
		}
	}
	if err := process.Wait(); timer == nil || timer.Stop() || complaints.Len() > 0 {
		return fmt.Errorf("the process ended with %w: %s", err, &complaints)
	}
	return nil
}

func TestProcessesAreKilled(t *testing.T) {
	if described := os.Getenv(victimVariable); described != "" {
		var v victim
		must(t, json.Unmarshal([]byte(described), &v))
		v.live(t)
	}
	onBoth(t, func(t *testing.T, r *rig) {
		var printed lines
		survivor := openVictims(t, r.database, &printed)
		r.exec("CREATE TABLE commands (name TEXT PRIMARY KEY, calls TEXT)")
		for id := range killedTrees {
			must(t, survivor.Create(t.Context(), fmt.Sprint(id), data{}, nil))
		}
		const kills = 12
		atOnce := map[sqlstore.Dialect]uint64{sqlstore.SQLite: 1, sqlstore.PostgreSQL: 2}[r.database.Dialect]
		var killers sync.WaitGroup
		for lane := range atOnce {
			killers.Go(func() {
				for n := range uint64(kills) {
					if err := (victim{r.database, lane*kills + n}).kill(&printed); err != nil {
						t.Error(err)
					}
				}
			})
		}
		killers.Wait()
		for id := range killedTrees { // which waits for a commit that the server is still making for the dead
			must(t, survivor.Update(t.Context(), fmt.Sprint(id), nil))
		}
		stop := run(t, survivor)
		r.await("SELECT DISTINCT leaves FROM jobs", "Idle")
		stop()
		checkSurvivors(t, r, printed.String())
	})
}

func checkSurvivors(t *testing.T, r *rig, printed string) {
	var applied, answered []string
	for id := range killedTrees {
		d := r.read(fmt.Sprint(id)).Data
		applied, answered = append(applied, d.Notes...), append(answered, d.Answers...)
	}
	sorted := func(names []string) []string { return slices.Sorted(slices.Values(names)) }
	committed := sorted(query(t, r.db, "SELECT name FROM commands"))
	decided := sorted(query(t, r.db, "SELECT name FROM commands WHERE calls = 'true'"))
	same(t, committed, sorted(applied))
	same(t, decided, sorted(answered))
	same(t, "", r.query("SELECT * FROM jobs_calls"))

	keys, calls := map[string]string{}, 0
	for line := range strings.Lines(printed) {
		switch words := strings.Fields(line); {
		case len(words) == 2 && words[0] == "acknowledged":
			if _, found := slices.BinarySearch(committed, words[1]); !found {
				t.Errorf("the command %s was acknowledged, and lost", words[1])
			}
		case len(words) == 3 && words[0] == "called":
			if key, repeat := keys[words[1]]; repeat && key != words[2] {
				t.Errorf("the call for %s had two keys", words[1])
			}
			keys[words[1]], calls = words[2], calls+1
		default:
			t.Errorf("a process printed %s", line)
		}
	}
	same(t, decided, slices.Sorted(maps.Keys(keys)))
	if len(decided) == 0 {
		t.Error("no call was decided on")
	}
	t.Logf("%d commands, %d calls, %d repeats", len(committed), len(decided), calls-len(decided))
}
