#include <stdio.h>
int main(void) { int n; if (scanf("%d", &n)) printf("%f\n", n / 2.0); }
