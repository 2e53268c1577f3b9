; RUN: not llc -mcp=gfx900 %s 2>&1 | FileCheck --check-prefix=MISTYPED %s
; RUN: llc -version | FileCheck --check-prefix=VERSION %s

; MISTYPED: unknown option '--mcp'
; MISTYPED-NEXT: Did you mean --mcpu?
; VERSION: wavesmith {{[0-9]+\.[0-9]+\.[0-9]+}}
