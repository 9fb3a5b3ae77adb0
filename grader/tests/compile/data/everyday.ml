(* Does what the first word of its input names, then prints the sum of two numbers. Größe → *)
let rec deep n = if n = 0 then 0 else deep (n - 1) + 1
let filled mib = Bytes.make (mib lsl 20) '1'
let use value = ignore (Sys.opaque_identity value)

let () =
  let mode, a, b = Scanf.scanf " %s %d %d" (fun mode a b -> (mode, a, b)) in
  (match mode with
   | "fast" -> use (Str.split (Str.regexp " ") "a b", Unix.gettimeofday ())
   | "reopen" -> assert (input_line (open_in "/dev/stdin") = mode)
   | "deep" -> use (deep 2000000)
   | "text" -> print_string "Größe→"
   | "large" -> use (filled 220)
   | "churn" ->
     let live = filled 120 in
     for _ = 1 to 40 do use (filled 8) done;
     use live
   | "grow" -> use (List.init 600 (fun _ -> filled 1))
   | "huge" -> use (filled 100000)
   | "flood" -> for _ = 1 to 3000000 do print_string "0123456789\n" done
   | "crash" -> use (int_of_string mode)
   | _ -> ());
  Printf.printf "%d\n" (a + b)
