{ Does what the first word of its input names, then prints the sum of two numbers. Größe → }
program Everyday;
{$mode objfpc}
uses cthreads, SysUtils;

var
  mode: string;
  a, b, i: longint;
  kept: pbyte;
  source: text;
  buffer: array[0..65535] of byte;

function deep(n: longint): longint;
begin
  if n = 0 then deep := 0 else deep := deep(n - 1) + 1
end;

function dive(unused: pointer): ptrint;
begin
  dive := deep(10000)
end;

procedure fill(mib: int64);
begin
  getmem(kept, mib shl 20);
  fillchar(kept^, mib shl 20, 1)
end;

begin
  settextbuf(input, buffer);
  readln(mode);
  readln(a, b);
  if mode = 'reopen' then
  begin
    assign(source, '/dev/stdin');
    reset(source);
    readln(source);
    readln(source, a)
  end;
  if mode = 'threads' then WaitForThreadTerminate(BeginThread(@dive), 0);
  if mode = 'deep' then deep(2000000);
  if mode = 'text' then write('Größe→');
  if mode = 'large' then fill(220);
  if mode = 'churn' then for i := 1 to 8 do begin fill(64); freemem(kept) end;
  if mode = 'grow' then for i := 1 to 600 do fill(1);
  if mode = 'huge' then fill(100000);
  if mode = 'flood' then for i := 1 to 3000000 do writeln('0123456789');
  if mode = 'crash' then a := StrToInt(mode);
  writeln(a + b)
end.
