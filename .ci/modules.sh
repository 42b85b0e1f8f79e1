# in_each_module runs a command in the main module, and in each one below it that holds Go code.
in_each_module() {
  for module in $(git ls-files '*go.mod' | grep -v -e testdata -e '^web/'); do
    (cd "$(dirname "$module")" && "$@")
  done
}
