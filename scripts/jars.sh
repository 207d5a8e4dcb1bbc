# Sourced by the other scripts: where the jars are, and how to bring them up to date.
root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

# Relative to $root.
agent=agent/target/reprise.jar
emulator=emulator/target/reprise-emulator.jar
demos=demo-apps/target/reprise-demo-apps.jar
benchmarks=benchmarks/target/reprise-benchmarks.jar
suite=cuda-suite/target/reprise-cuda-suite.jar

# Builds if a jar is missing or older than a source file.
build_if_needed() (
  cd "$root"
  jars=("$agent" "$emulator" "$demos" "$benchmarks" "$suite")
  for jar in "${jars[@]}"; do
    if [[ ! -f $jar || -n $(find pom.xml ./*/pom.xml ./*/src/main -newer "$jar" -print -quit) ]]; then
      echo "Building..." >&2
      mvn -q -B -Dquick -DskipTests package >&2 || exit
      touch -c "${jars[@]}" # Maven does not rewrite a jar that would come out the same.
      break
    fi
  done
)
