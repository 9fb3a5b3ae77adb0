// Does what the first word of its input names, then prints the sum of two numbers. Größe →
import core.stdc.stdio;
import core.thread : Thread;

__gshared ubyte[][] kept;
__gshared int depth;

void deep(int n)
{
    if (n)
        deep(n - 1);
    depth ^= n;
}

void dive()
{
    deep(10_000);
}

ubyte[] filled(size_t mib)
{
    auto block = new ubyte[mib << 20];
    block[] = 1;
    return block;
}

void main()
{
    char[16] word = 0;
    int a, b, length;
    scanf("%15s%n %d %d", word.ptr, &length, &a, &b);
    const mode = word[0 .. length];
    if (mode == "reopen") fscanf(fopen("/dev/stdin", "r"), "%*s %d", &a);
    if (mode == "threads") new Thread(&dive, 1 << 24).start().join();
    if (mode == "deep") deep(1_000_000);
    if (mode == "text") printf("Größe→");
    if (mode == "large") kept ~= filled(220);
    if (mode == "churn") kept = [filled(120), null];
    for (int i = 0; mode == "churn" && i < 40; i++) kept[1] = filled(8);
    for (int i = 0; mode == "grow" && i < 600; i++) kept ~= filled(1);
    if (mode == "huge") kept ~= filled(100_000);
    for (int i = 0; mode == "flood" && i < 3_000_000; i++) puts("0123456789");
    if (mode == "crash") a = kept[1][0];
    printf("%d\n", a + b);
}
