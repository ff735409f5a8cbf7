unit coin;
interface
function guess(heads, tails: longint): longint;
implementation
function guess(heads, tails: longint): longint;
begin
  if heads = tails then guess := random(2) else guess := ord(tails > heads)
end;
end.
