/* The later a message's hour, the fewer zones it can come from, so zones 0, 1, 2, ... go to the
 * messages in falling order of hour. A counting sort does that in O(n), also when hours repeat. */
#include <stdio.h>

enum { MAX_N = 100000 };

static int hours[MAX_N];
static int messages_at[MAX_N];
static int next_zone[MAX_N]; /* by hour */

int main(void)
{
    int n = 0;
    if (scanf("%d", &n) != 1 || n < 1 || n > MAX_N)
        return 1;
    for (int i = 0; i < n; i++) {
        if (scanf("%d %*d", &hours[i]) != 1 || hours[i] < 0 || hours[i] >= n)
            return 1;
        messages_at[hours[i]]++;
    }
    for (int hour = n - 2; hour >= 0; hour--)
        next_zone[hour] = next_zone[hour + 1] + messages_at[hour + 1];
    for (int i = 0; i < n; i++)
        printf("%d%c", next_zone[hours[i]]++, i + 1 < n ? ' ' : '\n');
    return 0;
}
