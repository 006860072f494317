/* Takes the constructors of Giac's archive out of those that run at the start. start_giac() runs them when it is needed. */
SECTIONS {
  .giac_constructors : {
    giac_constructors = .;
    KEEP(*libgiac.a:*(.init_array))
    giac_constructors_end = .;
  }
}
INSERT AFTER .fini_array;
