#!/bin/bash
# Shell constructs that sbgen's parser and shfmt must split into the same words. Never run.
names=(one "two three" $'four\n' # a comment among the elements
  [7]=five)
table[${#names[@]} - 1]+=x
LANG=C sort <names.txt 2>&1 >"sorted $1.txt" | uniq -c |& tee -a log &
echo "${names[@]:1:2}" ${path##*/} "${unset:-"a b $(echo "c)")"}" a#b \# 'it'\''s' $"text" $ "$"
echo $((1 + (2 * 3))) $[4] "$(case $1 in a) echo one ;; (b | c) echo two ;; esac)" `date +%s`
diff <(sort a) <(sort b) > >(cat) && { echo same; } || (echo different; exit 1)
cat <<FIRST <<-'SECOND' | wc -l
$(hostname) \$(not a command) "`id -u`
FIRST
	$(not a command)
	SECOND
for ((i = 0; i < 3; i++)); do ((total += i)) || echo done; done
for name in do done fi; do printf '%s\n' "$name" \
  continued; done
until [[ $line =~ ^(a|b)+$ && -n $(tty) ]]; do read -r line <&3; done 3<list
if ! grep -q x file; then :; elif [ -d "$dir" ]; then cd "$dir"; else exit; fi
function first { local a=$(pwd) b; echo {1..3} *.txt !(a|b); }
second() (
  time srun --ntasks=2 bash -c 'echo "$SLURM_PROCID"
    exit' &>/dev/null
)
select pick in a b; do break; done
let count=(total+1)/2
echo $(($(cut -d'(' -f1) / 2))
