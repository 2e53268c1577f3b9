.set INCLUDED, 41
.macro from_include
  .byte INCLUDED + 1
.endm
