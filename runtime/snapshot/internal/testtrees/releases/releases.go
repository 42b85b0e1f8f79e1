// Package releases holds random releases of one tree, between which tasks of one type are added, removed, moved and
// named. Their code is generated on demand.
package releases

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/stgen/stgen/runtime"
)

// All is set by the real trees.go.
var All []func(*Outbox) runtime.Machine

// Outbox notes what has been sent, and what Mail tasks have exited.
type Outbox struct{ Sent, Exited []string }

// Mail finishes as it enters, and remembers what it sent.
type Mail struct {
	Outbox *Outbox `st:"context"`
	To     []int   `st:"parameter"`
	Text   string  `st:"parameter"`
	sent   string
}

func (m *Mail) String() string { return fmt.Sprint(m.To, m.Text) }

// Enter sends.
func (m *Mail) Enter(*runtime.Context) runtime.Status {
	m.sent = m.String()
	m.Outbox.Sent = append(m.Outbox.Sent, m.sent)
	return runtime.Succeeded
}

// Exit says what the task is for, and what it sent.
func (m *Mail) Exit(*runtime.Context) {
	m.Outbox.Exited = append(m.Outbox.Exited, m.String()+" sent "+m.sent)
}

// Persist keeps what it sent.
func (m *Mail) Persist(_ *runtime.Context, a *runtime.Archive) { a.Field("sent", &m.sent) }

// literals come in pairs that differ only in where a comma or a space stands.
var literals = []string{`To: []int{1, 23}`, `To: []int{12, 3}`, `Text: "a bc"`, `Text: "ab c"`, `Text: "receipt"`}

// Source returns the real trees.go. A task that has a name has the same literal in every release.
func Source() ([]byte, error) {
	var out strings.Builder
	out.WriteString(`package releases

import (
	st "github.com/stgen/stgen/annotations"
	"github.com/stgen/stgen/runtime"
)
`)
	dice := rand.New(rand.NewPCG(1, 2))
	for n := range 24 {
		fmt.Fprintf(&out, "\nfunc init() { All = append(All, func(o *Outbox) runtime.Machine { return NewRelease%d(o) }) }\n", n)
		fmt.Fprintf(&out, "\n//stgen:tree Release%d\nfunc release%[1]d(_ *Outbox) {\n", n)
		for _, i := range dice.Perm(len(literals))[:1+dice.IntN(4)] {
			if task := "st.Task(Mail{" + literals[i] + "}, st.Background)"; dice.IntN(3) == 0 {
				fmt.Fprintf(&out, "\tmail%d := %s\n\t_ = mail%[1]d\n", i, task)
			} else {
				fmt.Fprintf(&out, "\t%s\n", task)
			}
		}
		out.WriteString("}\n")
	}
	return []byte(out.String()), nil
}
