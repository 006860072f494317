(* Sent as one line. Its patterns are the plainest, since Woxi matches others unreliably. It is one definition, since
   Woxi's ClearAll["Global`*"] reaches every context and would take a helper away in the middle of a call. *)
Unprotect[Reckon`Run];
Reckon`Run[Reckon`mark_, Reckon`code_, Reckon`form_, Reckon`limit_] := (
  WriteString["stdout", "\n" <> Reckon`mark <> "begin\n"];
  WriteString["stdout", "\n" <>
    If[StringQ[#] && StringTake[# <> Reckon`mark, StringLength[Reckon`mark]] === Reckon`mark,
      #, Reckon`mark <> "thrown\n" <> ToString[{#}, InputForm]] <> "\n" <> Reckon`mark <> "done\n"] &[
  Catch[Catch[CheckAbort[
    TimeConstrained[
      If[StringQ[#], Reckon`mark <> "value\n" <> #, Reckon`mark <> "unshown\n"] &[
        Reckon`form[If[Length[#] === 1, First[#], Apply["Sequence", #]] &[{ToExpression[Reckon`code]}]]],
      Reckon`limit, Reckon`mark <> "timeout\n"],
    Reckon`mark <> "aborted\n"]], _]]);
Protect[Reckon`Run];
$HistoryLength = 0;
