#!/bin/sh
# Stands between gcc and the x86 assembler. Before the first instruction of each line it puts a
# probe, which sets a byte of its own and changes no register or flag. The bytes fill whole pages.
case " $* " in
*" --32 "*) base= ;;
*) base='(%rip)' ;;
esac

awk -v base="$base" '
    /^\t\.loc / { is_due = 1 }
    is_due && /^(\t[a-z]|#APP)/ { print "\tmovb $1, .Lprobes+" count++ base; is_due = 0 }
    { print }
    END {
        print "\t.section bringup_probes, \"aw\", @progbits"
        print "\t.balign 4096\n.Lprobes:\n\t.zero " count + 1 "\n\t.balign 4096"
    }
' | as "$@"
