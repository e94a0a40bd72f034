#!/usr/bin/env bash
# Stands in for bench-RUNTIME, with figures that a test can work out:
#
#   ns_per_op = cost * slowdown / threads + seed
#
# The cost is 1000 + 40 * size for biased, 2000 for atomic and 4000 for the others, and half of that
# under the policy none. Files in the scratch directory above steer it, and `calls` logs it.
set -euo pipefail
runtime=${0##*/bench-}
scratch=${0%/libexec/*}

setting() { if [[ -f $scratch/$1 ]]; then echo "$(<"$scratch/$1")"; else echo "$2"; fi; }

if [[ ${FTGC_POLICY-} == bad* ]]; then
  echo "there is no policy $FTGC_POLICY" >&2
  exit 2
fi

if [[ $1 == --list ]]; then
  workloads=
  for name in steady other crash hang fail garbled; do
    workloads+=${workloads:+,}'{"name": "'$name'", "about": "A mock", "unit": "step", "threads": "any",
      "figures": ["serial"],
      "parameters": [{"name": "size", "about": "How much", "default": 0, "min": 0, "max": 100}]}'
  done
  has_policies=true
  if [[ $runtime == boehm ]]; then has_policies=false; fi
  echo '{"configuration": "mock", "has_policies": '$has_policies', "workloads": ['"$workloads"']}'
  exit
fi

size=0
while (($# > 0)); do
  case $1 in
    --workload) workload=$2 ;;
    --threads) threads=$2 ;;
    --seed) seed=$2 ;;
    --scale) scale=$2 ;;
    --set) size=${2#size=} ;;
  esac
  shift 2
done

echo "$workload $runtime $threads $seed $scale ${FTGC_POLICY-}" >>"$scratch/calls"
mapfile -t calls <"$scratch/calls"
if ((${#calls[@]} == $(setting power_cut_at 0))); then kill -KILL "$PPID"; fi

case $(setting behaviour "$workload") in
  crash) ulimit -c 0 && kill -SEGV $$ ;;
  hang) exec sleep 600 ;;
  fail) setting complaint "cannot open $scratch/libexec/ftgc/data" >&2 && exit 1 ;;
  garbled) echo "Hello" && exit ;;
esac

case $runtime in
  biased) cost=$((1000 + 40 * size)) ;;
  atomic) cost=2000 ;;
  *) cost=4000 ;;
esac
if [[ ${FTGC_POLICY-} == none ]]; then cost=$((cost / 2)); fi
echo '{"parameters": {"size": '"$size"', "scale": '"$scale"'}, "figures": {"serial": 0.2,
  "peak_bytes": 2097152, "ns_per_op": '$((cost * $(setting slowdown 1) / threads + seed))'}}'
