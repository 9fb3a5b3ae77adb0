#include <stdio.h>
int main(void) { int n; if (scanf("%d", &n)) printf("%d\n", n / 2); }
