package golden_test

import (
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/stgen/stgen/internal/testmodule"
)

const stgen = "github.com/stgen/stgen/"

func frozenArchives(t *testing.T) []*archive {
	return slices.DeleteFunc(readArchives(t), func(a *archive) bool { return !a.isFrozen() })
}

func TestOldFilesUseEveryName(t *testing.T) {
	t.Parallel()
	mode := packages.NeedName | packages.NeedImports | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	config := &packages.Config{Dir: unpack(t, frozenArchives(t)).dir, Env: testmodule.Environment(), Mode: mode}
	loaded, err := packages.Load(config, "./compat/...", stgen+"annotations", stgen+"runtime/abi", stgen+"runtime/nodes")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("cannot load the archives: ", err)
	}
	used := map[string]bool{} // by position, which an instance of a generic shares with its origin
	for _, p := range loaded {
		if !strings.HasPrefix(p.PkgPath, stgen) {
			for _, o := range p.TypesInfo.Uses {
				used[fmt.Sprint(o.Pos(), o.Name())] = true
			}
		}
	}
	for _, p := range loaded {
		if strings.HasPrefix(p.PkgPath, stgen) {
			for name, o := range namesToUse(p.Types) {
				if !used[fmt.Sprint(o.Pos(), o.Name())] {
					t.Errorf("no archive in compat uses %s.%s", p.Name, name)
				}
			}
		}
	}
}

// namesToUse returns a package's exported names, with their fields and methods, less those that nobody has to write.
func namesToUse(p *types.Package) map[string]types.Object {
	names := map[string]types.Object{}
	for _, name := range p.Scope().Names() {
		o := p.Scope().Lookup(name)
		if !o.Exported() {
			continue
		}
		_, isType := o.(*types.TypeName)
		if !isType || p.Name() != "annotations" {
			names[name] = o
		}
		if !isType || name == "Instance" {
			continue
		}
		if fields, ok := o.Type().Underlying().(*types.Struct); ok {
			for f := range fields.Fields() {
				if f.Exported() && !f.Embedded() {
					names[name+"."+f.Name()] = f
				}
			}
		}
		if named, ok := o.Type().(*types.Named); ok {
			for m := range named.Methods() {
				if m.Exported() {
					names[name+"."+m.Name()] = m
				}
			}
		}
	}
	return names
}

func TestOldFilesUseEveryPartOfTheirFormat(t *testing.T) {
	for _, format := range []struct{ source, extension, part, written string }{
		{"snapshot/*.go", ".json", `json:"(\w+)`, `"%s":`},
		{"snapshot/*.go", ".json", `"(\$\w+)"`, `"%s":`},
		{"trace/*.go", ".jsonl", `json:"(\w+)`, `"%s":`},
		{"trace/*.go", ".jsonl", ` Kind = "(.+?)"`, `"kind":"%s"`},
		{"trace/*.go", ".jsonl", ` Reason = "(.+?)"`, `"reason":"%s"`},
	} {
		var old string
		for _, a := range frozenArchives(t) {
			for _, f := range a.Files {
				if filepath.Ext(f.Name) == format.extension {
					old += string(f.Data)
				}
			}
		}
		parts := regexp.MustCompile(format.part).FindAllStringSubmatch(sourceOf(t, "../runtime/"+format.source), -1)
		if len(parts) == 0 {
			t.Errorf("%s has nothing like %s", format.source, format.part)
		}
		for _, part := range parts {
			if want := fmt.Sprintf(format.written, part[1]); !strings.Contains(old, want) {
				t.Errorf("no %s file in compat has %s", format.extension, want)
			}
		}
	}
}

func sourceOf(t *testing.T, pattern string) (source string) {
	files, _ := filepath.Glob(pattern)
	for _, file := range files {
		if !strings.HasSuffix(file, "_test.go") {
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			source += string(data)
		}
	}
	return source
}

// A later stgen may use many names that this runtime lacks. The compiler's first error must still be the one that helps.
func TestAFileThatIsTooNewSaysToUpgrade(t *testing.T) {
	t.Parallel()
	a := frozenArchives(t)[0]
	later := strings.NewReplacer("abi.Version1", "abi.Version999", "abi.", "abi.Later", "core.", "core.Later")
	for i, f := range a.Files {
		if f.Name == generatedFile {
			a.Files[i].Data = []byte(later.Replace(string(f.Data)))
		}
	}
	build := exec.CommandContext(t.Context(), "go", "build", "./"+a.name)
	build.Dir, build.Env = unpack(t, []*archive{a}).dir, testmodule.Environment()
	output, err := build.CombinedOutput()
	if err == nil || !regexp.MustCompile(`\A#.*\n.*: undefined: abi.Version999OrElseUpgradeStgen\n`).Match(output) {
		t.Errorf("go build: %v\n%s", err, output)
	}
}
