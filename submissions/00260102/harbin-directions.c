#include <stdio.h>
int num(char c)
{
    if(c=='N') return 0;
    if(c=='E') return 1;
    if(c=='S') return 2;
    return 3;
}
int main()
{
    int t,n,i,x[15];
    char d[15];
    scanf("%d",&t);
    while(t--)
    {
        scanf("%d",&n);
        for(i=0;i<n;i++) scanf(" %c %d",&d[i],&x[i]);
        printf("%d %c\nZ %d\n",2*n-1,d[0],x[0]);
        for(i=1;i<n;i++)
        {
            if(num(d[i])==num(d[i-1])+1) printf("R\n");
            else printf("L\n");
            printf("Z %d\n",x[i]);
        }
    }
    return 0;
}
